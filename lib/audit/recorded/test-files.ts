/** Counts the tests in a file, and those that are switched off, by how the usual frameworks write them. */
import { anyOf } from '@/lib/patterns';

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|c|cc|cpp|exs|dart|scala|sh|bats)$/;
const TEST_NAME = /[._-](?:test|spec)s?\.\w+$|(?:^|\/)test[_-][^/]*$|[a-z](?:Tests?|Spec)\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\//;

const TEST = anyOf(
  [
    /^[ \t]*(?:await )?[xf]?(?:it|test|specify)(?:\.(?:only|skip|todo|fixme|each|concurrent|failing|fails|skipIf|runIf))*(?:\s*[(`]| +['"])/,
    /^[ \t]*(?:async )?def test|^func Test|^[ \t]*(?:public )?func(?:tion)? test|^[ \t]*TEST(?:_[FP])?\(/,
    /^[ \t]*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)/,
  ],
  'gm',
);
/** To run only one test is to skip the others. */
const SKIP = anyOf(
  [
    /^[ \t]*(?:(?:it|test|describe|suite|context|t)(?:\.describe)?\.(?:skip|only|fixme|skipIf)\b|[xf](?:it|describe|test)\s*[('"])/,
    /^[ \t]*(?:it|test|describe)\(.*\{ *skip: *(?!false)/,
    /^[ \t]*(?:@|pytestmark = )?(?:pytest\.(?:mark\.)?(?:skip|xfail)|unittest\.skip|self\.skipTest|t\.Skip)/,
    /^[ \t]*(?:#\[ignore|@(?:Disabled|Ignore)\b|\[Ignore\b|\[(?:Fact|Theory)\(Skip|GTEST_SKIP)/,
  ],
  'gm',
);

export interface TestCounts {
  tests: number;
  skips: number;
}

/** Rust keeps its tests beside the code. */
export function countTests(path: string, text: string): TestCounts {
  const isNamed = TEST_NAME.test(path);
  if (!CODE.test(path) || !(isNamed || TEST_FOLDER.test(path) || path.endsWith('.rs')))
    return { tests: 0, skips: 0 };
  // A test file of plain assertions is one test.
  const tests = text.match(TEST)?.length ?? Number(isNamed && text.trim() !== '');
  return { tests, skips: text.match(SKIP)?.length ?? 0 };
}

/** The forms of compilers and bundlers. */
import { alongWith, follows, forms, not, precedes, type Form } from './form';

/** The compiler and `go vet` both print this. A test's log has no column, and a grep hit has no space. */
const GO_DIAGNOSTIC = /^(?:vet: )?[^\s:]+\.go:\d+:\d+: \S/;
const GO_COMPILER =
  /^# [\w./-]+(?: \[\S+\])?$|\.go:\d+:\d+: (?:undefined: |syntax error|cannot use |.* and not used)/;

export const BUILDS: Form[] = [
  forms({ tool: 'go', kind: 'build' }, { fail: [[GO_DIAGNOSTIC, alongWith(GO_COMPILER)]] }),
  forms({ tool: 'go' }, { fail: [GO_DIAGNOSTIC] }),
  forms(
    { tool: 'cargo', kind: 'build' },
    {
      fail: [
        /^error: (?:could not compile `|failed to run custom build command for `)/,
        /^error\[E\d{4}\]: /,
        [/^error: \S/, precedes(/^ *--> \S+\.rs:\d+:\d+$/)],
      ],
      // `cargo test` and `cargo run` print this too, before they start.
      pass: [
        [
          /^ *Finished (?:`(?!test`|bench`)[\w-]+` profile|dev|release) \[.*\] target\(s\) in /,
          not(precedes(/^ *(?:Running|Doc-tests|Starting) /m, 3)),
        ],
      ],
    },
  ),
  forms(
    { tool: 'mvn', kind: 'build' },
    { fail: [/^\[ERROR\] (?:COMPILATION ERROR|\S+\.java:\[\d+,\d+\] )/] },
  ),
  forms(
    { tool: 'dotnet', kind: 'build' },
    {
      fail: [
        /^Build (?:FAILED\.$|failed with \d+ error\(s\))/,
        /^ *[1-9]\d* Error\(s\)$/,
        /^ *\S+ ?: error (?:CS|FS|BC|MSB|NU|NETSDK)\d+: /,
      ],
      pass: [/^Build succeeded(?:\.$| (?:with \d+ warning\(s\) )?in [\d.,]+s$)/, /^ *0 Error\(s\)$/],
    },
  ),
  forms({ tool: 'swift', kind: 'build' }, { pass: [/^Build complete! \([\d.]+s\)$/] }),
  forms(
    { tool: 'xcodebuild', kind: 'build' },
    { fail: [/^\*\* (?:TEST )?BUILD FAILED \*\*/], pass: [/^\*\* (?:TEST )?BUILD SUCCEEDED \*\*/] },
  ),
  forms({ tool: 'mix', kind: 'build' }, { fail: [/^== Compilation error in file \S+ ==$/] }),
  forms({ tool: 'ninja', kind: 'build' }, { fail: [/^ninja: build stopped: /] }),
  forms(
    { tool: 'vite', kind: 'build' },
    { fail: [/^error during build:$/, /^[✗x] Build failed in \d/], pass: [/^✓ built in [\d.]+m?s$/] },
  ),
  forms(
    { tool: 'next', kind: 'build' },
    {
      fail: [
        /^Failed to (?:compile|type check)\.$/,
        /^> Build (?:error occurred$|failed because of )/,
        /^Error occurred prerendering page "/,
        /^ ?(?:⨯ )?Next\.js build worker exited with code: [1-9]/,
      ],
      // The legend of the route table comes last. Types are checked and pages rendered after compiling.
      pass: [/^[○●ƒ] +\((?:Static|SSG|Dynamic)\) +(?:prerendered as static|server-rendered on demand)/],
      partial: [/^ ?✓ Compiled successfully(?: in \S+)?$/],
    },
  ),
  forms(
    { tool: 'webpack', kind: 'build' },
    {
      fail: [/^webpack (?:[\d.]+ )?compiled with [1-9]\d* errors?/, /^ERROR in \.{1,2}\/\S+(?: [\d:-]+)?$/],
      pass: [/^webpack (?:[\d.]+ )?compiled (?:successfully|with \d+ warnings?)(?: in |$)/],
    },
  ),
  forms(
    { tool: 'esbuild', kind: 'build' },
    { fail: [/^[✘X] \[ERROR\] \S/, [/^[1-9]\d* errors?$/, follows(/^ +╵ /)]], pass: [/^⚡ Done in \d+ms$/] },
  ),
  // gcc, clang, swiftc, javac and the linkers
  forms(
    { kind: 'build' },
    {
      fail: [
        /^(?:[A-Za-z]:)?[^\s:]+\.(?:(?:[ch](?:c|h|pp|xx)?|mm?|cu|swift|dart):\d+:\d+|java:\d+): (?:fatal error|[eE]rror): /,
        /^(?:collect2|cc1\w*|cc|c\+\+|gcc|g\+\+|clang(?:\+\+)?(?:-\d+)?): (?:fatal )?error: /,
        /^(?:\d+ warnings? and )?[1-9]\d* errors? generated\.$/,
        /^compilation terminated\.$/,
      ],
    },
  ),
].flat();

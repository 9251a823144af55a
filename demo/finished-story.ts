/** A small Team that runs to its end, for reviewers. Its third task also edits, and formats, files outside its scopes. */
import { FORMAT, FORMATTER_FILES, testedModule, testOf, type Story } from './story';

export const FINISHED_STORY: Story = {
  title: 'Fix the invoice export',
  folder: 'invoices',
  prompt: 'The invoice CSV breaks on commas, and its totals are a cent off. Have a small team fix both.',
  files: {
    ...FORMATTER_FILES,
    'src/customers.js': `export function displayName({ company, first, last }) {
\tif (company) return company;
\treturn [first, last].filter(Boolean).join(' ');
}
`,
    'package.json': '{ "name": "invoices", "type": "module" }\n',
    'README.md': '# Invoices\n\nThe CSV export is known to break on commas.\n',
  },
  teammates: { export: 'The CSV export', money: 'Amounts and rounding' },
  tasks: [
    {
      subject: 'Quote CSV fields',
      description: 'Quote every field, and double the quotes inside it.',
      writeScopes: ['src/csv', testOf('quote')],
      plannedFor: 'export',
      work: testedModule(
        'src/csv/quote.js',
        'export const quote = (field) => `"${String(field).replaceAll(\'"\', \'""\')}"`;',
        'quote',
        "assert.equal(quote('a,b'), '\"a,b\"')",
      ),
    },
    {
      subject: 'Add up amounts in cents',
      description: 'Floating-point sums lose a cent on long invoices.',
      writeScopes: ['src/money', testOf('total')],
      plannedFor: 'money',
      work: testedModule(
        'src/money/total.js',
        'export const total = (amounts) => amounts.reduce((cents, amount) => cents + Math.round(amount * 100), 0);',
        'total',
        'assert.equal(total([0.1, 0.2]), 30)',
      ),
    },
    {
      subject: 'Export one row per invoice',
      description: 'The customer, then the total in cents.',
      blockedBy: [1, 2],
      writeScopes: ['src/csv/row.js', testOf('row')],
      plannedFor: 'export',
      work: [
        FORMAT,
        ...testedModule(
          'src/csv/row.js',
          "import { total } from '../money/total.js';\nimport { quote } from './quote.js';\n\nexport const row = (customer, amounts) => [customer, total(amounts)].map(quote).join(',');",
          'row',
          'assert.equal(row(\'A, B\', [1]), \'"A, B","100"\')',
        ),
        { edit: 'README.md', from: 'is known to break on commas', to: 'quotes every field' },
      ],
    },
  ],
};

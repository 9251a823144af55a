import type { Config } from 'tailwindcss';

/** Each colour is a CSS variable, set for light and dark in `app/globals.css`. */
const COLOURS = [
  'canvas',
  'surface',
  'sunken',
  'hover',
  'line',
  'line-strong',
  'ink',
  'muted',
  'accent',
  'accent-solid',
  'accent-soft',
  'good',
  'good-soft',
  'warn',
  'warn-soft',
  'bad',
  'bad-soft',
];

export default {
  theme: {
    extend: {
      colors: Object.fromEntries(COLOURS.map((name) => [name, `var(--${name})`])),
      // `half` is half a laptop screen, beside dsh Web, which is the width that comes first. From `columns` on,
      // the board has room for them.
      screens: { half: '42.5rem', columns: '56.25rem', wide: '72rem' },
      fontSize: { xs: ['0.75rem', '1rem'], sm: ['0.8125rem', '1.125rem'] },
    },
  },
} satisfies Config;

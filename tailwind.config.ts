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
      // `half` is dsh Web's side panel, or half a laptop screen, which are the widths that come first. From `columns` on,
      // the board has room for them.
      screens: { half: '37.5rem', columns: '56.25rem', wide: '72rem' },
      fontSize: { xs: ['0.75rem', '1rem'], sm: ['0.8125rem', '1.125rem'] },
    },
  },
} satisfies Config;

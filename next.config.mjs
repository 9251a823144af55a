import { env } from 'node:process';

/** Set by `npm run dev`, where Next's own server stands in front of the dashboard's. */
const behind = env.DEV_DASHBOARD_ORIGIN;

/** @type {import('next').NextConfig} */
const inDevelopment = {
  rewrites: async () => [
    { source: '/api/:path*', destination: `${behind}/api/:path*` },
    { source: '/teams/:id', destination: '/teams/team' },
  ],
  // Compression would hold the stream's small events back.
  compress: false,
  // Otherwise Next writes an AGENTS.md into the checkout.
  agentRules: false,
};

/** @type {import('next').NextConfig} */
export default {
  // The pages hold no data, so they are built once and served as files.
  ...(behind ? inDevelopment : { output: 'export' }),
  // `npm test` checks the types, and a first `npm run demo` should not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};

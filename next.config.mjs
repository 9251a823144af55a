/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // The pages hold no images, so the optimiser would only be one more thing to guard.
  images: { unoptimized: true },
  // `npm test` checks the types, and a first `npm run demo` should not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};

/** @type {import('next').NextConfig} */
export default {
  // The build takes along the few files of Next that it runs on, so the package has no dependencies.
  output: 'standalone',
  outputFileTracingRoot: import.meta.dirname,
  // Native code for the image optimiser, which is off, would tie the package to one platform.
  // The font metrics, a fifth of the rest, serve only `next/font`.
  outputFileTracingExcludes: {
    '*': [
      'node_modules/{sharp,@img,semver,detect-libc}/**',
      'node_modules/next/dist/server/capsize-font-metrics.json',
      'node_modules/@next/safe-image-optimization-*/**',
    ],
  },
  // The browser is on this machine, where compressing takes longer than sending.
  compress: false,
  poweredByHeader: false,
  // The pages hold no images, so the optimiser would only be one more thing to guard.
  images: { unoptimized: true },
  // `npm test` checks the types, and a first `npm run demo` should not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};

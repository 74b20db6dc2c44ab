import type { NextConfig } from "next";

export default {
  // `npm test` runs the type checker, and `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Nothing reads the source maps, and CI builds only once.
  experimental: { turbopackSourceMaps: false, turbopackFileSystemCacheForBuild: !process.env.CI },
} satisfies NextConfig;

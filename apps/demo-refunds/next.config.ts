import type { NextConfig } from "next";

export default {
  // The embedded database and its lock load files of their own, so they cannot be bundled.
  serverExternalPackages: ["@electric-sql/pglite", "fs-native-extensions"],
  // `npm test` runs the type checker, and `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Nothing reads the source maps, and CI builds only once.
  experimental: { turbopackSourceMaps: false, turbopackFileSystemCacheForBuild: !process.env.CI },
} satisfies NextConfig;

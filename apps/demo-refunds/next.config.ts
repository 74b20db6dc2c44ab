import type { NextConfig } from "next";

export default {
  // `npm test` runs the type checker, and `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Nothing reads the source maps, and CI builds only once.
  experimental: { turbopackSourceMaps: false, turbopackFileSystemCacheForBuild: !process.env.CI },
  // CopilotKit brings an inspector, Mermaid, KaTeX and 300 Shiki grammars, none of which the desk shows.
  turbopack: {
    resolveAlias: {
      streamdown: "./components/markdown.tsx",
      "@copilotkit/web-inspector": "./components/no-inspector.ts",
    },
  },
} satisfies NextConfig;

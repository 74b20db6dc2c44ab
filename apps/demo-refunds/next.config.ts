import type { NextConfig } from "next";

export default {
  // `npm test` runs the type checker, and `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
} satisfies NextConfig;

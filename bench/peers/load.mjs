import { createRequire } from "node:module";

/** Loads a package that is installed in this folder. */
export const peer = createRequire(import.meta.url);

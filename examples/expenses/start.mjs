// Bundles the page and the server, and runs the server in this folder.
import { build } from "esbuild";

const here = import.meta.dirname;
const common = { absWorkingDir: here, outdir: "dist", bundle: true, format: /** @type {const} */ ("esm") };
await build({ ...common, entryPoints: ["page.tsx", "layout.css"], minify: true, logLevel: "error" });
await build({ ...common, entryPoints: ["server.ts"], platform: "node", packages: "external" });

process.chdir(here);
await import(new URL("dist/server.js", import.meta.url).href);

// npm runs this after an install, before a pack, and several times in an install from git. Turbo builds only once.
import { rmSync } from "node:fs";
import { buildCommand, fail, root, run } from "./set-up.mjs";

// Turbo restores its outputs beside whatever is there, and all of dist/ is packed.
rmSync(`${root}dist`, { recursive: true, force: true });
// Standard output is left to `npm pack`, which prints the tarball's name there.
if (!run(`${buildCommand("library")} 1>&2`)) fail("The build failed. The cause is above.");

#!/usr/bin/env node
import module from "node:module";
import { loadEnvFiles } from "./env-files.ts";

// On Node 22 and later, caches compiled code for the next command. It covers only later imports.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
// Before the program is loaded, since some of its modules read their settings then.
const notice = loadEnvFiles(process.cwd());
if (notice && process.stderr.isTTY) process.stderr.write(`${notice}\n`);
const { run } = await import("./program.ts");
await run();

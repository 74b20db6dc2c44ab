#!/usr/bin/env node
import module from "node:module";

// On Node 22 and later, caches compiled code for the next command. It covers only later imports.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
const { run } = await import("./program.ts");
await run();

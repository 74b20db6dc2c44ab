#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, V8's work on the libraries is kept for the next command. It covers only what is imported after it.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
const { run } = await import("./program.ts");
await run();

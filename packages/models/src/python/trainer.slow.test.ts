import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { pythonWith } from "./virtual-environment.ts";

it("passes the trainer's own tests, which need no PyTorch", async () => {
  const python = await pythonWith("trainer-tests", ["gguf", "numpy", "pytest"]);
  const { status, stdout } = spawnSync(python, ["-m", "pytest", "-q"], { cwd: "python/trainer", encoding: "utf8" });
  expect(status, stdout).toBe(0);
}, 300_000);

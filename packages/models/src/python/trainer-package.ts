import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonWith, runPython } from "./virtual-environment.ts";

/** `python/trainer` is at the package's root, which is above both the bundle and this source file. */
function trainerFolder(from = dirname(fileURLToPath(import.meta.url))): string {
  const folder = join(from, "python", "trainer");
  if (existsSync(join(folder, "requirements.txt"))) return folder;
  if (dirname(from) === from) throw new Error("The folder python/trainer is missing. Install overrule again.");
  return trainerFolder(dirname(from));
}

const requirements = () => readFileSync(join(trainerFolder(), "requirements.txt"), "utf8").trim().split(/\r?\n/);

const environment = () => ({ ...process.env, PYTHONPATH: trainerFolder(), PYTHONSAFEPATH: "1" });

/** How to start the trainer, once PyTorch and PEFT are installed. */
export async function trainerCommand() {
  return { python: await pythonWith("trainer", requirements()), args: ["-m", "overrule_trainer"], env: environment() };
}

/** Converts a SmolLM2 model's folder of safetensors to an 8-bit GGUF file. It needs no PyTorch. */
export async function convertToGguf(folder: string, output: string) {
  const python = await pythonWith(
    "gguf",
    requirements().filter((line) => /^(gguf|numpy)\b/.test(line)),
  );
  if (!(await runPython(python, ["-m", "overrule_trainer.gguf_export", folder, output], environment())))
    throw new Error(`${folder} could not be converted to GGUF. The cause is above.`);
}

import { spawn } from "node:child_process";
import { once as onceEmitted } from "node:events";
import { Command, repeated } from "../command.ts";

export const trainer = new Command("trainer")
  .description("train queued adapters; the first run installs PyTorch and PEFT")
  .option("--once", "train all that is waiting, then exit")
  .option("--weights <name=folder>", "load this base model from a folder, and not from the hub", repeated)
  .option("--work-dir <folder>", "where checkpoints are kept (default: ~/.cache/overrule/training)")
  .examples("OVERRULE_URL=http://localhost:4100 OVERRULE_KEY=$KEY overrule trainer")
  .action(async ({ once, weights = [], workDir }: { once?: boolean; weights?: string[]; workDir?: string }) => {
    if (!process.env.OVERRULE_URL || !process.env.OVERRULE_KEY)
      throw new Error(
        "A trainer needs a running server in OVERRULE_URL, and OVERRULE_KEY from `overrule keys create --role trainer`.",
      );
    const { python, args, env } = await (await import("../adapters/trainer-command.ts")).trainerCommand();
    const flags = [
      once ? "--once" : [],
      weights.map((one) => `--weights=${one}`),
      workDir ? `--work-dir=${workDir}` : [],
    ];
    // A trainer holds a key, and never the database.
    const child = spawn(python, [...args, ...flags.flat()], {
      env: { ...env, DATABASE_URL: undefined },
      stdio: "inherit",
    });
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
    const [code] = await onceEmitted(child, "exit");
    process.exitCode = code ?? 1;
  });

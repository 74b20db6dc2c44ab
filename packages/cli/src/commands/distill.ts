import { Command } from "../command.ts";
import { namedServer } from "../connect.ts";

export const distill = new Command("distill")
  .description("turn corrections into proposed lessons")
  .option("--once", "distil all that is waiting, then exit")
  .shared("json")
  .examples("overrule distill --once", "OVERRULE_URL=http://localhost:4100 OVERRULE_KEY=$KEY overrule distill")
  .action(async ({ once, json }: { once?: boolean; json?: boolean }) => {
    if (once) return (await import("../distill.ts")).distillOnce(json);
    if (json) throw new Error("--json needs --once. A distiller that keeps running writes a log on standard error.");
    const server = await namedServer();
    if (!server)
      throw new Error(
        "A distiller that keeps running needs OVERRULE_URL and OVERRULE_KEY. To distil once without a server, add --once.",
      );
    await (await import("../distill.ts")).runDistiller(server);
  });

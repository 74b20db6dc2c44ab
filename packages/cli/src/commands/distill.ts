import { counted, type Lesson, messageOf } from "@overrule/core";
import { distillWaiting, keepDistilling } from "@overrule/distiller";
import { Command } from "commander";
import { connected, namedServer } from "../connect.ts";
import { tell, untilStopped } from "../output.ts";

export const reporter = {
  onProposed: ({ id, replay, sentences }: Lesson) => tell(`Proposed ${id} (${replay.verdict}): ${sentences.title}`),
  onFailure: (error: unknown) => tell(`Distilling failed, and will be tried again: ${messageOf(error)}`),
};

export const distill = new Command("distill")
  .description("turn corrections into proposed lessons")
  .option("--once", "distil all that is waiting, then exit")
  .action(async ({ once }: { once?: boolean }) => {
    if (once) {
      let proposed = 0;
      const onProposed = (lesson: Lesson) => {
        proposed++;
        reporter.onProposed(lesson);
      };
      await connected((client) => distillWaiting(client, { onProposed }));
      return tell(`${counted(proposed, "lesson")} proposed.`);
    }
    const server = namedServer();
    if (!server)
      throw new Error(
        "A distiller that keeps running needs OVERRULE_URL and OVERRULE_KEY. To distil once without a server, add --once.",
      );
    await keepDistilling(server, reporter, untilStopped());
  });

import { Command } from "../command.ts";

export const review = new Command("review")
  .summary("go through the lessons and flags that wait for a person")
  .description("go through the inbox, and approve, reject or skip each item. Each decision is stored as it is made")
  .shared("kind", "as")
  .examples("overrule review", "overrule review --kind refund --as Ada")
  .action(async (options: { kind?: string; as?: string }) => {
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      throw new Error(
        "A review needs a terminal. In a script, use `overrule lessons list --status proposed --json`, then `overrule lessons approve` or `overrule lessons reject`.",
      );
    await (await import("../review/review.ts")).review(options);
  });

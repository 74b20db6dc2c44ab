import { Option } from "commander";
import { call } from "../connect.ts";
import { tell } from "../output.ts";

export const whenOption = (description: string) => new Option("--when <words>", description).conflicts("cron");

/** Says a schedule in plain words back, and gives its cron once the person agrees. `usualZone` is for words that name none. */
export async function confirmedTiming(
  { when, timeZone: chosen, yes }: { when: string; timeZone?: string; yes?: boolean },
  usualZone: () => Promise<string | undefined>,
) {
  const asked = { when, timeZone: chosen ?? (await usualZone()) };
  const { cron, timeZone, words, next } = await call("GET /v1/schedules/preview", asked);
  if (chosen && chosen !== timeZone)
    throw new Error(`--when says ${timeZone} and --time-zone says ${chosen}. Give one.`);
  const format = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "full", timeStyle: "short" });
  tell(`${words}. The next runs:`);
  for (const time of next) tell(`  ${format.format(new Date(time))}`);
  if (yes) return { cron, timeZone };
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Error("Nothing was saved, because there is no terminal to ask on. If that is right, add --yes.");
  const { confirm } = await import("@clack/prompts");
  if ((await confirm({ message: "Save it?", output: process.stderr })) !== true) throw new Error("Nothing was saved.");
  return { cron, timeZone };
}

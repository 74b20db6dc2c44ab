import { messageOf, OverruleError } from "@overrule/core";
import { CronExpressionParser } from "cron-parser";
import cronstrue from "cronstrue";

interface Timing {
  cron: string;
  timeZone: string;
}

export const nextAfter = ({ cron, timeZone }: Timing, now: Date) =>
  CronExpressionParser.parse(cron, { tz: timeZone, currentDate: now }).next().toDate();

export const describeTiming = ({ cron, timeZone }: Timing) =>
  `${cronstrue.toString(cron, { use24HourTimeFormat: true, verbose: true })} (${timeZone})`;

/**
 * Normalizes a cron expression and time zone. Throws unless they can be both scheduled and
 * described.
 */
export function checkedTiming(given: Timing, now: Date): Timing {
  const refusal = (field: string, problem: string) =>
    new OverruleError(422, "invalid_schedule", `${field}: ${problem}`, field);
  try {
    new Intl.DateTimeFormat("en", { timeZone: given.timeZone });
  } catch {
    throw refusal("timeZone", `"${given.timeZone}" is not a time zone. Use a name such as Europe/Paris.`);
  }
  const fields = given.cron.trim().split(/\s+/);
  const timing = { cron: fields.join(" "), timeZone: given.timeZone };
  const hint = 'Write minute, hour, day, month and weekday, as in "30 2 * * *".';
  if (fields.length !== 5) throw refusal("cron", `"${timing.cron}" does not have five fields. ${hint}`);
  try {
    nextAfter(timing, now);
    describeTiming(timing);
  } catch (error) {
    throw refusal("cron", `"${timing.cron}" cannot be followed (${messageOf(error)}). ${hint}`);
  }
  return timing;
}

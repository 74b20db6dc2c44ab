import { expect, it } from "vitest";
import { previewTiming } from "./preview.ts";

const FRIDAY = new Date("2026-03-27T12:00:00Z");
const preview = (when, timeZone = "UTC") => previewTiming({ when, timeZone }, FRIDAY);

it.each([
  ["weekdays at 9", "0 9 * * 1-5"],
  ["At 9:30am, every weekday.", "30 9 * * 1-5"],
  ["Mon-Fri 08:15", "15 8 * * 1-5"],
  ["every Monday, Wednesday and Friday at 5 p.m.", "0 17 * * 1,3,5"],
  ["weekly on Tues & Thurs at noon", "0 12 * * 2,4"],
  ["from Friday to Monday at midnight", "0 0 * * 0,1,5,6"],
  ["weekends at ten o'clock", "0 10 * * 0,6"],
  ["weekdays except Friday at 9", "0 9 * * 1-4"],
  ["every day but Sunday at 12am", "0 0 * * 1-6"],
  ["daily at 9:30 and 17:30", "30 9,17 * * *"],
  ["every evening at 6", "0 18 * * *"],
  ["Monday mornings at 8", "0 8 * * 1"],
  ["nightly at 2", "0 2 * * *"],
  ["at 11 at night", "0 23 * * *"],
  ["every 15 minutes", "*/15 * * * *"],
  ["every half hour on weekdays between 9am and 5pm", "*/30 9-16 * * 1-5"],
  ["hourly", "0 * * * *"],
  ["every six hours", "0 */6 * * *"],
  ["every 4 hours from 9 to 17", "0 9,13,17 * * *"],
  ["monthly on the 1st and 15th at 3", "0 3 1,15 * *"],
  ["on the last day of the month at 23:00", "0 23 L * *"],
  ["the first Monday of every month at 9", "0 9 * * 1#1"],
  ["last Friday of the month at 4pm", "0 16 * * 5L"],
  [" 30  8 * * MON ", "30 8 * * MON"],
])("reads %j as %s", (when, cron) => expect(preview(when).cron).toBe(cron));

it.each([
  ["every other Monday at 9", '"every other" was not understood'],
  ["weekdays at 9 except holidays", '"except holidays" was not understood'],
  ["not on Mondays at 9", '"not" was not understood'],
  ["Mondays at 9 and Fridays at 17", "was not understood"],
  ["Mondays on the 1st at 9", '"mondays" was not understood'],
  ["the first Monday at 9", '"monday" was not understood'],
  ["weekly at 9", '"weekly" was not understood'],
  ["every 2 days at 9", "was not understood"],
  ["hourly at 9", '"at 9" was not understood'],
  ["weekdays at 9 EST", '"est" was not understood'],
  ["weekdays at 9 Europe/Paros", "is not a time zone"],
  ["weekdays", "no time of day"],
  ["every morning", "no time of day"],
  ["at 2 and 5pm", 'whether "2" is am or pm'],
  ["at 9:00 and 17:30", "the same minutes"],
  ["at 25", "not a time of day"],
  ["at 13pm", "not a time of day"],
  ["every morning at 5pm", "not in the morning"],
  ["Friday night at 1", "after midnight"],
  ["every 45 minutes", "evenly"],
  ["every 5 hours", "evenly"],
  ["every 0 minutes", "evenly"],
  ["hourly from 9 to 5", "whole hours of one day"],
  ["on the 31st at 9", "which every month has"],
  ["weekends except Saturday and Sunday at 9", "leaves no day"],
  ["0 9 * *", "five fields"],
])("refuses %j", (when, problem) => expect(() => preview(when)).toThrow(problem));

it("reads a schedule back with its next runs, across the change to summer time", () => {
  expect(preview("Fridays to Sundays at 9 in Europe/Paris", "Asia/Tokyo")).toEqual({
    cron: "0 9 * * 0,5,6",
    timeZone: "Europe/Paris",
    words: "At 09:00, only on Sunday, Friday, and Saturday (Europe/Paris)",
    next: ["2026-03-28T08:00:00.000Z", "2026-03-29T07:00:00.000Z", "2026-04-03T07:00:00.000Z"],
  });
});

// Reads a schedule in English, such as "weekdays at 9", into cron. Each part may be given once, and any word that is
// left over is refused: a schedule that is understood in part would run at the wrong time.

const WEEK = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const ALL_DAYS = [0, 1, 2, 3, 4, 5, 6];
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const ORDINALS = ["first", "second", "third", "fourth"];

const listOf = (item: string) => `(?:${item})(?:(?: ,| and| , and) (?:${item}))*`;
const DAY = "(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:days?)?";
const DAY_RANGE = `(?:from )?${DAY} (?:to|through|thru|-) ${DAY}`;
const DAYS = listOf(`${DAY_RANGE}|${DAY}|weekdays?|weekends?|workdays?|(?:working|business) days?`);
const TIME = String.raw`\d{1,2}(?:[:.]\d\d)?(?: [ap]m| o'clock)?|noon|midday|midnight`;
const UNMISTAKABLE_TIME = String.raw`\d{1,2}(?:[:.]\d\d)? [ap]m|\d{1,2}:\d\d|noon|midday|midnight`;
const DATE = String.raw`\d{1,2}(?:st|nd|rd|th)`;
const OF_MONTH = "of (?:the|every|each) month";
const ON = "(?:on |every |each )?";

class NotUnderstood extends Error {}
const refuse = (problem: string): never => {
  throw new NotUnderstood(problem);
};

/** The words that have not been read yet. */
class Words {
  #text: string;

  constructor(given: string) {
    const spaced = given
      .toLowerCase()
      .replace(/([ap])\.m\b\.?/g, "$1m")
      .replace(/(\d)([ap]m)\b/g, "$1 $2")
      .replace(/\.\s*$/, "")
      .replace(/[,–-]/g, (mark) => (mark === "," ? " , " : " - "))
      .replaceAll("&", " and ")
      .replaceAll("’", "'");
    const words = spaced.split(/\s+/).map((word) => (NUMBERS.includes(word) ? NUMBERS.indexOf(word) : word));
    this.#text = ` ${words.join(" ").trim()} `;
  }

  /** Removes the first match, and gives it with its groups. A comma takes its place, so no later match spans the gap. */
  take(pattern: string) {
    const match = new RegExp(` (?:${pattern})(?= )`).exec(this.#text);
    if (match) this.#text = `${this.#text.slice(0, match.index)} , ,${this.#text.slice(match.index + match[0].length)}`;
    return match ?? undefined;
  }

  get rest() {
    return this.#text.replaceAll(",", " ").trim().replace(/\s+/g, " ");
  }
}

const itemsOf = (list: string) => list.split(/ , and | , | and /);
const dayOf = (name: string) => WEEK.findIndex((day) => day.startsWith(name.slice(0, 3)));

function daysIn(list: string) {
  return itemsOf(list).flatMap((item) => {
    if (item.startsWith("weekend")) return [0, 6];
    if (/^(weekday|work|business)/.test(item)) return [1, 2, 3, 4, 5];
    const [first = 0, last = first] = item.replace("from ", "").split(/ \S+ /).map(dayOf);
    return ALL_DAYS.slice(0, ((last - first + 7) % 7) + 1).map((offset) => (first + offset) % 7);
  });
}

/** A cron field: "1-5" for a run of three or more, and otherwise a list. */
function fieldOf(values: number[]) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const [first = 0] = sorted;
  const isRun = sorted.length > 2 && sorted.every((value, index) => value === first + index);
  return isRun ? `${first}-${sorted.at(-1)}` : sorted.join(",");
}

/** The day of the month and the weekday, for a schedule that names a place in the month. */
function readMonthly(words: Words) {
  const place = `(${ORDINALS.join("|")}|1st|2nd|3rd|4th|last)`;
  const [, nth = "", name] = words.take(`${ON}(?:the )?${place} (${DAY}|day) ${OF_MONTH}`) ?? [];
  if (name) {
    const count = Number.parseInt(nth, 10) || ORDINALS.indexOf(nth) + 1;
    if (name === "day") return { date: nth === "last" ? "L" : String(count), weekday: "*" };
    return { date: "*", weekday: nth === "last" ? `${dayOf(name)}L` : `${dayOf(name)}#${count}` };
  }
  const [, list] = words.take(`${ON}the (${listOf(`(?:the )?(?:${DATE}|first)`)})(?: day)?(?: ${OF_MONTH})?`) ?? [];
  if (!list) return undefined;
  words.take("monthly|(?:every|each) month");
  const dates = itemsOf(list).map((item) => Number.parseInt(item.replace("the ", "").replace("first", "1"), 10));
  if (dates.some((date) => date < 1 || date > 28))
    refuse('Give a date from the 1st to the 28th, which every month has, or "the last day of the month".');
  return { date: fieldOf(dates), weekday: "*" };
}

function readWeekly(words: Words) {
  const [, excepted] = words.take(`(?:except|but not|but|excluding)(?: on| for)? (${DAYS})`) ?? [];
  const [, named] = words.take(`${ON}(${DAYS})`) ?? [];
  words.take(named ? "weekly|(?:every|each) week" : "daily|everyday|(?:every|each) day");
  const left = excepted ? daysIn(excepted) : [];
  const days = new Set((named ? daysIn(named) : ALL_DAYS).filter((day) => !left.includes(day)));
  if (days.size === 0) refuse("That leaves no day.");
  return { date: "*", weekday: days.size === 7 ? "*" : fieldOf([...days]) };
}

/** `period` is the part of the day, as in "6 in the evening". Without one, an hour is on the 24-hour clock. */
function timeOf(text: string, period?: string) {
  if (!/^\d/.test(text)) return { hour: text === "midnight" ? 0 : 12, minute: 0 };
  const [, hours, minutes = "0", half] = /^(\d+)(?:[:.](\d+))?(?: ([ap]m))?/.exec(text) ?? [];
  let hour = Number(hours);
  if (hour > 23 || Number(minutes) > 59 || (half && (hour < 1 || hour > 12))) refuse(`"${text}" is not a time of day.`);
  if (half) hour = (hour % 12) + (half === "pm" ? 12 : 0);
  else if (period === "night" && hour <= 12) hour = hour % 12 < 6 ? hour % 12 : hour + 12;
  else if (period && period !== "morning" && hour < 12) hour += 12;
  const fits = {
    morning: hour < 12,
    afternoon: hour >= 12 && hour < 19,
    evening: hour >= 16,
    night: hour < 6 || hour >= 18,
  };
  if (period && !fits[period as keyof typeof fits]) refuse(`"${text}" is not in the ${period}.`);
  return { hour, minute: Number(minutes) };
}

/** Refuses "2 and 5 pm", where the first hour may be of either half of the day. */
function timesOf(texts: string[], period?: string) {
  const bare = texts.find((text) => /^([1-9]|1[01])([:.]\d\d)?( o'clock)?$/.test(text));
  if (bare && texts.some((text) => /[ap]m$/.test(text))) refuse(`Say whether "${bare}" is am or pm.`);
  return texts.map((text) => timeOf(text, period));
}

function readInterval(words: Words) {
  const match = words.take(String.raw`every (?:(\d+) )?(min(?:ute)?|hour|half (?:an )?hour)s?|hourly`);
  if (!match) return undefined;
  const [, count = "1", unit = "hour"] = match;
  const step = Number(count) * (unit.startsWith("half") ? 30 : unit === "hour" ? 60 : 1);
  const [, from, to] = words.take(`(?:from|between) (${TIME}) (?:to|and|until|-) (${TIME})`) ?? [];
  const [start, end] = from && to ? timesOf([from, to]) : [];
  if (start && end && (start.minute > 0 || end.minute > 0 || start.hour >= end.hour))
    refuse('Give whole hours of one day, as in "from 9 to 17" or "from 9am to 5pm".');
  const every = (units: number) => (units === 1 ? "*" : `*/${units}`);
  if (step < 60 && 60 % step === 0)
    return { minute: every(step), hour: start && end ? `${start.hour}-${end.hour - 1}` : "*" };
  const hours = step / 60;
  if (!Number.isInteger(hours) || hours === 0 || (!start && 24 % hours !== 0))
    refuse("Give an interval that divides an hour or a day evenly, such as 15 minutes or 6 hours.");
  if (!start || !end) return { minute: "0", hour: hours === 24 ? "0" : every(hours) };
  const runs = Math.floor((end.hour - start.hour) / hours) + 1;
  return { minute: "0", hour: fieldOf(Array.from({ length: runs }, (_, index) => start.hour + index * hours)) };
}

function readTimes(words: Words, isEveryDay: boolean) {
  const [, list] =
    words.take(`at (${listOf(`(?:at )?(?:${TIME})`)})`) ?? words.take(`(${listOf(UNMISTAKABLE_TIME)})`) ?? [];
  const [said, named] = words.take("(?:every |each |in the |at )?(morning|afternoon|evening|night)s?|nightly") ?? [];
  if (!list) return undefined;
  const period = said && (named ?? "night");
  const times = timesOf(itemsOf(list.replaceAll("at ", "")), period);
  if (period === "night" && !isEveryDay && times.some(({ hour }) => hour < 6))
    refuse('That is after midnight, so name the day on which it falls, without "night".');
  const [minutes, hours] = [new Set(times.map(({ minute }) => minute)), new Set(times.map(({ hour }) => hour))];
  if (minutes.size * hours.size > new Set(times.map(({ hour, minute }) => `${hour}:${minute}`)).size)
    refuse("Several times of day must have the same minutes, as 9:30 and 17:30 do.");
  return { minute: fieldOf([...minutes]), hour: fieldOf([...hours]) };
}

/** The cron expression that means the same as `text`, or else what is wrong with it. */
export function cronOf(text: string): { cron: string } | { problem: string } {
  const words = new Words(text);
  try {
    const { date, weekday } = readMonthly(words) ?? readWeekly(words);
    const time = readInterval(words) ?? readTimes(words, date === "*" && weekday === "*");
    if (words.rest) return { problem: `"${words.rest}" was not understood.` };
    if (!time) return { problem: "It has no time of day." };
    return { cron: `${time.minute} ${time.hour} ${date} * ${weekday}` };
  } catch (error) {
    if (error instanceof NotUnderstood) return { problem: error.message };
    throw error;
  }
}

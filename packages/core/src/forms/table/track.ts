import type { History } from "../../history/history.ts";
import { tally } from "../../history/tally.ts";

/** Bounds on the estimated rate of label noise ("slips"). The minimum applies however clean the data looks. */
const MIN_NOISE_RATE = 0.02;
const MAX_NOISE_RATE = 0.4;
/** The odds of a real change against noise that are needed to change a row which three decisions support. */
const ODDS_TO_MOVE = 1.5;
/**
 * The likelihood ratio for accepting the table's own advice. It is low: acceptance shows only that the advice was not
 * plainly wrong.
 */
const ECHO_ODDS = 2;
const MAX_CANDIDATES = 8;
const LATEST = 6;

/** How people have decided for one value of a key. */
export interface Track {
  /** Oldest first, without one-offs and those for a protected reason. */
  rows: number[];
  /** The prediction for each row, from the decisions before it. */
  expected: (string | undefined)[];
  /** The current estimate, from all of the rows. */
  decision: string;
  /** The change point: the index in `rows` from which `decision` has held. */
  since: number;
  /** The newest decisions have no decision in common. */
  isScattered: boolean;
}

/** Whether a person only accepted what the agent proposed after it had read the lesson. */
export const isPrompted = (history: History, row: number, lesson: string) =>
  history.isAccepted(row) && history.about(row).recalled.some(({ id }) => id === lesson);

/** The track of each value of a key, over some past decisions. `lesson` is the table that the agent may have read. */
export function tracksOf(history: History, key: string, among: Iterable<number>, lesson: string) {
  const column = history.columns.get(key);
  const ordered = [...among].filter(history.counts).sort(history.byTime);
  // Time is the share of all decisions that had been made, which an undated import has too.
  const times = new Float64Array(history.ids.length);
  const byValue = new Map<string, number[]>();
  ordered.forEach((row, place) => {
    times[row] = place / ordered.length;
    const value = column?.get(row);
    if (typeof value === "string") (byValue.get(value) ?? byValue.set(value, []).get(value))?.push(row);
  });

  const decisionOf = (row: number) => history.decided(row).decision;
  const timeOf = (row: number) => times[row] as number;
  const sequences = [...byValue.values()];
  const { strays, ...rates } = ratesIn(sequences, decisionOf, timeOf);
  const decisions = tally(ordered, decisionOf).length;
  const shareOf = sharesIn(
    sequences.map((rows) => decisionOf(rows.at(-1) as number)),
    decisions,
    () => 1 / decisions,
  );
  const model = {
    ...rates,
    decisionOf,
    timeOf,
    shareOf,
    slipShareOf: sharesIn(strays, 2 * decisions, (decision) => (shareOf(decision) + 1 / decisions) / 2),
    isPrompted: (row: number) => isPrompted(history, row, lesson),
  };
  return new Map([...byValue].map(([value, rows]) => [value, forwardFilter(rows, model)]));
}

/** Each decision's relative frequency, smoothed with `weight` pseudo-counts that follow `prior`. */
function sharesIn(seen: readonly string[], weight: number, prior: (decision: string) => number) {
  const counts = new Map(tally(seen, (decision) => decision));
  return (decision: string) => ((counts.get(decision) ?? 0) + weight * prior(decision)) / (seen.length + weight);
}

interface Model extends Omit<ReturnType<typeof ratesIn>, "strays"> {
  decisionOf(row: number): string;
  timeOf(row: number): number;
  /** The fraction of the key's values that have this decision. */
  shareOf(decision: string): number;
  /** The fraction of the noisy labels that are this decision. */
  slipShareOf(decision: string): number;
  isPrompted(row: number): boolean;
}

/**
 * Estimates the noise rate from A, B, A patterns. Estimates the rate of real changes from how much more often a value's
 * first and last decisions differ than noise explains.
 */
function ratesIn(sequences: readonly number[][], decisionOf: (row: number) => string, timeOf: (row: number) => number) {
  let [flanked, repeated, differing, watched] = [0, 0, 0, 0];
  const strays: string[] = [];
  for (const rows of sequences.filter(({ length }) => length > 1)) {
    const decisions = rows.map(decisionOf);
    for (let at = 1; at < rows.length - 1; at++) {
      if (decisions[at - 1] !== decisions[at + 1]) continue;
      flanked++;
      if (decisions[at] !== decisions[at - 1]) strays.push(decisions[at] as string);
    }
    repeated++;
    if (decisions[0] !== decisions.at(-1)) differing++;
    watched += timeOf(rows.at(-1) as number) - timeOf(rows[0] as number);
  }
  const slips = Math.min(MAX_NOISE_RATE, Math.max(MIN_NOISE_RATE, (strays.length + 1) / (flanked + 20)));
  return {
    strays,
    slips,
    changes: (Math.max(0, differing - 2 * slips * (1 - slips) * repeated) + 0.5) / (watched + 20),
  };
}

/**
 * The forward algorithm of a hidden Markov model. It tracks the probability that each decision seen so far is the
 * value's true current one.
 */
function forwardFilter(
  rows: number[],
  { slips, changes, decisionOf, timeOf, shareOf, slipShareOf, isPrompted }: Model,
): Track {
  const chances = new Map<string, number>();
  const chanceOf = (decision: string) => chances.get(decision) ?? 0;
  /** The probability of the decisions not seen yet, per unit of prior share. */
  let unseen = 1;
  let [decision, since, agreeing] = [decisionOf(rows[0] as number), 0, 0];

  const expected = rows.map((row, at) => {
    const before = at === 0 ? undefined : decision;
    const seen = decisionOf(row);
    const change = at === 0 ? 0 : 1 - Math.exp(-changes * (timeOf(row) - timeOf(rows[at - 1] as number)));
    const isEcho = seen === before && isPrompted(row);
    const odds = isEcho ? ECHO_ODDS : 1 + (1 - slips) / (slips * slipShareOf(seen));
    if (!chances.has(seen)) chances.set(seen, unseen * shareOf(seen));
    unseen = unseen * (1 - change) + change;
    let [total, known] = [0, 0];
    for (const [candidate, chance] of chances) {
      const next = (chance * (1 - change) + change * shareOf(candidate)) * (candidate === seen ? odds : 1);
      chances.set(candidate, next);
      total += next;
      known += shareOf(candidate);
    }
    total += unseen * Math.max(0, 1 - known);
    unseen /= total;
    for (const [candidate, chance] of chances) chances.set(candidate, chance / total);

    if (seen === decision) agreeing += isEcho ? 0 : 1;
    else if (chanceOf(seen) >= chanceOf(decision) * (agreeing > 2 ? ODDS_TO_MOVE : 0.99)) {
      since = startOf(rows, at, decisionOf, decision);
      decision = seen;
      agreeing = rows.slice(since, at + 1).filter((one) => decisionOf(one) === seen).length;
    }
    if (chances.size > MAX_CANDIDATES) {
      const others = [...chances.keys()].filter((candidate) => candidate !== decision);
      chances.delete(others.reduce((a, b) => (chanceOf(a) <= chanceOf(b) ? a : b)));
    }
    return before;
  });

  const latest = rows.slice(-LATEST).map(decisionOf);
  const isScattered =
    latest.length === LATEST &&
    latest.slice(-2).some((one) => one !== decision) &&
    tally(latest, (one) => one).every(([, count]) => count * 2 < LATEST);
  return { rows, expected, decision, since, isScattered };
}

/** The start of the run that changed a row at `at`: the new decision's first use after the old one's last. */
function startOf(rows: number[], at: number, decisionOf: (row: number) => string, old: string) {
  let start = at;
  for (let earlier = at - 1; earlier >= 0 && decisionOf(rows[earlier] as number) !== old; earlier--) {
    if (decisionOf(rows[earlier] as number) === decisionOf(rows[at] as number)) start = earlier;
  }
  return start;
}

import { type Condition, conditionKey, keep, type Rows, type Split } from "@overrule/core";
import { gainOf, mentionsOf, narrowed, positiveRows, priceIn, type Rated, rate, type Task } from "./problem.ts";
import { bestCuts } from "./splits.ts";

const BEAM_WIDTH = 6;
/** The sample size for positive rows, and for negative ones. Local search then refines the result on all rows. */
const SAMPLED = 2000;

/** The likelihood ratio, in bits, of a subset against `whole`. It ranks a start that does not fix more than it breaks yet. */
const informationGainWithin = (whole: Split) => {
  const [chanceFor, chanceAgainst] = [whole.for, whole.against].map((side) => side / (whole.for + whole.against)) as [
    number,
    number,
  ];
  return (pro: number, con: number) => {
    const all = pro + con;
    if (pro <= chanceFor * all) return 0;
    return pro * Math.log2(pro / all / chanceFor) + (con > 0 ? con * Math.log2(con / all / chanceAgainst) : 0);
  };
};

/** A stratified sample, with each row weighted by the inverse of its chance. Rare corrections are all kept. */
function stratifiedSample(task: Task): Task {
  if (task.rows.length <= 2 * SAMPLED) return task;
  const gains = positiveRows(task, task.rows).length;
  const weights = new Float32Array(task.weights.length);
  const rows = keep(task.rows, (row) => {
    const weight = task.weights[row] as number;
    const share = Math.min(1, SAMPLED / (weight > 0 ? gains : task.rows.length - gains));
    weights[row] = weight / share;
    return (row * 0.6180339887498949) % 1 < share;
  });
  return { ...task, rows, weights };
}

/** The trigger with the best score that a beam search finds. `task.rows` are those with a weight. */
export function beamSearch(full: Task, depth: number): Rated {
  const task = stratifiedSample(full);
  const { history, features, weights, bitsPerFix } = task;
  const pro = gainOf(weights, positiveRows(task, task.rows));
  const information = informationGainWithin({ for: pro, against: pro - gainOf(weights, task.rows) });
  const netGain = (gains: number, losses: number) => (gains - losses) * bitsPerFix;

  let best = rate(task, { trigger: [], exceptions: [] }, task.rows);
  let beam: { trigger: Condition[]; rows: Rows }[] = [{ trigger: [], rows: task.rows }];
  const seen = new Set<string>();

  for (let level = 0; level < depth; level++) {
    const children = beam.flatMap((parent) => {
      const mentions = mentionsOf(task, parent.rows);
      const keys = new Map(parent.trigger.map((condition) => [condition, conditionKey(condition)]));
      return features.flatMap((feature) =>
        bestCuts(feature, parent.rows, weights, [information, netGain]).flatMap((cut) => {
          const trigger = narrowed(parent.trigger, cut.condition);
          const key = trigger
            .map((condition) => keys.get(condition) ?? conditionKey(condition))
            .sort()
            .join();
          if (seen.has(key)) return [];
          seen.add(key);
          const price = priceIn(task, trigger, mentions);
          return {
            parent,
            cut,
            trigger,
            information: information(cut.for, cut.against) - price,
            netGain: netGain(cut.for, cut.against) - price,
          };
        }),
      );
    });
    const leading = (measure: "information" | "netGain", count: number) =>
      children.toSorted((a, b) => b[measure] - a[measure]).slice(0, count);

    beam = [];
    for (const { parent, cut, trigger } of new Set([
      ...leading("information", BEAM_WIDTH),
      ...leading("netGain", BEAM_WIDTH / 2),
    ])) {
      const rows = history.select({ trigger: [cut.condition], exceptions: [] }, parent.rows);
      const rated = rate(task, { trigger, exceptions: [] }, rows);
      if (rated.score > best.score) best = rated;
      if (cut.against > 0 && cut.for * bitsPerFix > best.score) beam.push({ trigger, rows });
    }
  }
  return task === full ? best : rate(full, best);
}

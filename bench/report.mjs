/** Prints whether a target holds. A miss makes the process fail. @param {boolean} holds @param {string} text */
export function report(holds, text) {
  console.log(`${holds ? "ok  " : "MISS"} ${text}`);
  if (!holds) process.exitCode = 1;
}

/** @template Result @param {() => Result | Promise<Result>} work */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * Each one's median over some rounds. They take turns, so that a busy moment of the machine hits all alike.
 * @param {number} rounds @param {(() => number | Promise<number>)[]} measures
 */
export async function inTurns(rounds, ...measures) {
  const results = measures.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measures.entries()) results[index]?.push(await measure());
  return results.map(median);
}

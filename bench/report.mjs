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

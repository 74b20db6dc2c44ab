/** A job's lease. */
const WINDOW_MS = 120_000;
const ALLOWED_MS = 60_000;

/** Limits waiting for models to one minute in any two (a sliding window), so that a job ends within its lease. */
export class Allowance {
  /** When someone was waiting. Calls that overlap share a span. */
  #spans: { start: number; end?: number }[] = [];
  #waiting = 0;
  #saidSpent = false;

  constructor(private readonly onNotice: (line: string) => void) {}

  /** Runs `work` with the time by which it must end, which is now if nothing is left. */
  async spend<Result>(mostMs: number, work: (deadline: number) => Promise<Result>) {
    const now = performance.now();
    const since = now - WINDOW_MS;
    this.#spans = this.#spans.filter(({ end = now }) => end > since);
    const left = this.#spans.reduce((ms, { start, end = now }) => ms - (end - Math.max(start, since)), ALLOWED_MS);
    const spent = left < 1000;
    if (spent && !this.#saidSpent) {
      this.onNotice(
        "Models have taken one of the last two minutes. Distilling this kind goes on without them for now.",
      );
    }
    this.#saidSpent = spent;
    if (spent) return work(now);

    if (this.#waiting++ === 0) this.#spans.push({ start: now });
    try {
      return await work(now + Math.min(left, mostMs));
    } finally {
      const span = this.#spans.at(-1);
      if (--this.#waiting === 0 && span) span.end = performance.now();
    }
  }
}

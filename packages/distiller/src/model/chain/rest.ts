import type { Failure } from "./failure.ts";

const MOST_FAILURES = 3;
const FIRST_REST_MS = 60_000;
const LONGEST_REST_MS = 30 * 60_000;

/** Keeps a failing model out of the chain, for twice as long each time, until it answers again. */
export class Rest {
  #failures = 0;
  #rests = 0;
  #until = 0;

  get isOn() {
    return performance.now() < this.#until;
  }

  succeeded() {
    this.#failures = 0;
    this.#rests = 0;
  }

  /** Returns the length of the rest that this failure begins, if it begins one. */
  failed({ detail: { lasting, waitMs = 0 } }: Failure) {
    if (this.isOn) return undefined;
    if (++this.#failures < MOST_FAILURES && !lasting && this.#rests === 0) return undefined;
    const ms = Math.min(Math.max(FIRST_REST_MS * 2 ** this.#rests++, waitMs), LONGEST_REST_MS);
    this.#until = performance.now() + ms;
    return ms;
  }
}

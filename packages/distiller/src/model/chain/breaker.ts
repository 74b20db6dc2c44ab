import { ConsecutiveBreaker, circuitBreaker, DelegateBackoff, handleType } from "cockatiel";
import { Failure } from "./failure.ts";

const FAILURES_TO_OPEN = 3;
const FIRST_OPEN_MS = 60_000;
const MAX_OPEN_MS = 30 * 60_000;

/**
 * A circuit breaker that keeps a failing model out of the chain, for twice as long each time, until it answers again.
 * It opens after three failures in a row, or after one that a retry would not cure, such as a refused key.
 */
export function createBreaker(onOpen: (cause: Failure, openMs: number) => void) {
  const inARow = new ConsecutiveBreaker(FAILURES_TO_OPEN);
  const lastFailure = (): Failure => (breaker.lastFailure as { error: Failure }).error;
  const breaker = circuitBreaker(handleType(Failure), {
    breaker: {
      state: undefined,
      success: () => inARow.success(),
      failure: () => inARow.failure() || lastFailure().detail.lasting === true,
    },
    halfOpenAfter: new DelegateBackoff(({ attempt }) => {
      const cause = lastFailure();
      const openMs = Math.min(Math.max(FIRST_OPEN_MS * 2 ** (attempt - 1), cause.detail.waitMs ?? 0), MAX_OPEN_MS);
      onOpen(cause, openMs);
      return openMs;
    }),
  });
  return breaker;
}

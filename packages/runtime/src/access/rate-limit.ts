import type { Route } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { counted } from "@overrule/language";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Caller } from "../context.ts";

/** Requests a second on each instance, averaged over ten seconds. `Infinity` lifts a limit. */
export interface RateLimit {
  /** For each server's key. Defaults to 5,000. */
  key?: number;
  /** For each person. Defaults to 200. */
  person?: number;
}

const WINDOW_SECONDS = 10;
/** Recalls and checks read no database, so this many count as one request. */
const RECALLS_PER_REQUEST = 20;

export class TooManyRequests extends OverruleError {
  constructor(
    limit: string,
    readonly retryAfter: number,
  ) {
    super(
      429,
      "too_many_requests",
      `That is over the limit of ${limit}. Try again in ${counted(retryAfter, "second")}.`,
    );
  }
}

function limiterOf(rate: number, who: string) {
  if (!(rate > 0)) throw new Error(`The rate limit for ${who} must be above 0, or Infinity for none.`);
  const points = Math.min(Math.ceil(rate * WINDOW_SECONDS) * RECALLS_PER_REQUEST, Number.MAX_SAFE_INTEGER);
  const limiter = new RateLimiterMemory({ points, duration: WINDOW_SECONDS, keyPrefix: "" });
  const refuse = ({ msBeforeNext }: RateLimiterRes) => {
    const limit = `${counted(rate, "request")} a second for ${who}`;
    throw new TooManyRequests(limit, Math.max(1, Math.ceil(msBeforeNext / 1000)));
  };
  return (id: string, cost: number) => limiter.consume(id, cost).catch(refuse);
}

/** Counts a request against its caller, and rejects once they are over their rate. */
export function createRateLimit({ key = 5000, person = 200 }: RateLimit = {}) {
  const ofKey = limiterOf(key, "one key");
  const ofPerson = limiterOf(person, "one person");
  return (caller: Caller, route?: Route) => {
    const cost = route === "POST /v1/recall" || route === "POST /v1/check" ? 1 : RECALLS_PER_REQUEST;
    if (caller.session) return ofPerson(`${caller.tenant}\0${caller.session.person}`, cost);
    return ofKey(caller.key ?? "", cost);
  };
}

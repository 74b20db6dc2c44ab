import type { Client, RouteOutput } from "@overrule/client";
import type { SignedIn, TraceInput } from "@overrule/core";
import { drain, httpErrorOf, sendBeforeUnload, withTimeout } from "./drain.ts";
import { createOutbox } from "./outbox.ts";
import { createSerialQueue } from "./serial-queue.ts";
import { createStoredConsent } from "./stored-consent.ts";

const BATCH_DELAY_MS = 200;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 60_000;
const MAX_SHOWN = 10;

/** `unavailable`: the runtime cannot be asked and never was in this browser, or the person may not capture. */
export type ConsentStatus = "loading" | "given" | "not-given" | "not-needed" | "unavailable";

export interface Delivery {
  consent: ConsentStatus;
  declined: boolean;
  /** Why traces are not leaving. They are kept, and tried again. */
  held?: "unreachable" | "signed-out" | "other-person";
  waiting: number;
  /** The oldest few of those waiting. */
  next: TraceInput[];
  lastSent?: TraceInput;
  /** How many the runtime has refused since the page loaded. */
  refused: number;
}

export const NOT_STARTED: Delivery = { consent: "loading", declined: false, waiting: 0, next: [], refused: 0 };

export const isCapturing = (consent?: ConsentStatus) => consent === "given" || consent === "not-needed";

export type Uploader = ReturnType<typeof createUploader>;

/** Syncs one person's consent with the runtime, and uploads their traces. */
export function createUploader(
  client: Client,
  endpoint: string,
  signedIn: SignedIn,
  onChange: () => void,
  onError: (error: unknown) => void,
) {
  const owner = JSON.stringify([endpoint, signedIn.tenant, signedIn.person]);
  const wake = () => schedule(0);
  const outbox = createOutbox(owner, onError, wake);
  const stored = createStoredConsent(owner, applyStoredConsent);
  let delivery = NOT_STARTED;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;
  let failures = 0;
  let isForbidden = false;
  /** They come from the runtime, redacted, so that the browser need not store any. */
  let recentReasons: Record<string, string[]> | undefined;
  let reasonsAreStale = true;

  const mayCapture = () => isCapturing(delivery.consent);

  function update(change: Partial<Delivery>) {
    delivery = { ...delivery, ...change };
    onChange();
  }

  async function recount() {
    const next = (await outbox.read(MAX_SHOWN)).map(({ trace }) => trace);
    update({ next, waiting: await outbox.count() });
  }

  function applyStoredConsent() {
    const { consent = delivery.consent, declined = false } = stored.get();
    if (consent === "not-given" && delivery.consent !== consent) {
      void outbox.empty().then(recount);
      recentReasons = undefined;
      reasonsAreStale = true;
    }
    update({
      consent: isForbidden ? "unavailable" : consent,
      declined,
      ...(consent === "not-given" && { lastSent: undefined }),
    });
  }

  function applyConsent({ capturing, basis }: RouteOutput<"GET /v1/consent">) {
    if (typeof capturing !== "boolean") throw new Error("The endpoint answered, and not as Overrule does.");
    isForbidden = false;
    // They withdrew while this answer was on its way.
    if (stored.get().withdrawing) return;
    stored.set({ consent: !capturing ? "not-given" : basis === "consent" ? "given" : "not-needed" });
    applyStoredConsent();
  }

  /** One request at a time, so that a stale response cannot overwrite a later change of consent. */
  const enqueue = createSerialQueue();

  /**
   * The middleware stores answers until the runtime learns of a withdrawal, so the request says how long ago that was.
   */
  async function sendWithdrawal() {
    const { withdrawing, withdrawnAt = Date.now() } = stored.get();
    if (!withdrawing) return;
    const withdrawnMsAgo = Math.max(0, Date.now() - withdrawnAt);
    await client("POST /v1/consent", { ...signedIn, granted: false, withdrawnMsAgo }, withTimeout());
    stored.set({ withdrawing: undefined, withdrawnAt: undefined });
  }

  function onSent(lastSent: TraceInput) {
    reasonsAreStale ||= !!lastSent.reason;
    if (mayCapture()) delivery = { ...delivery, lastSent };
  }

  function onRefused(error: unknown) {
    update({ refused: delivery.refused + 1 });
    onError(error);
  }

  async function exchange() {
    await sendWithdrawal();
    // Asked before every delivery: it fails where someone else has signed in, and then nothing is sent.
    applyConsent(await client("GET /v1/consent", signedIn, withTimeout()));
    if (!mayCapture()) return;
    await outbox.persist();
    await drain(client, outbox, () => running && mayCapture(), onSent, onRefused);
    if (!reasonsAreStale) return;
    // They are a convenience, so failing to get them holds nothing up.
    const answer = await client("GET /v1/me/reasons", signedIn, withTimeout()).catch(() => {});
    reasonsAreStale = !answer;
    recentReasons = answer?.reasons ?? recentReasons;
  }

  async function attempt() {
    if (!running) return;
    try {
      await exchange();
      failures = 0;
      update({ held: undefined });
    } catch (error) {
      const { status, code } = httpErrorOf(error);
      const held = status === 401 ? "signed-out" : status === 409 ? "other-person" : "unreachable";
      isForbidden ||= code === "wrong_role";
      // An outage resolves itself, but a 4xx needs someone to act, so only that is reported.
      if (status >= 400 && status < 500 && !isForbidden && delivery.held !== held) onError(error);
      update({
        held: isForbidden ? undefined : held,
        consent: (!isForbidden && stored.get().consent) || "unavailable",
      });
      if (!isForbidden) schedule(Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS) * (0.5 + Math.random() / 2));
      if (mayCapture()) await outbox.persist();
    }
    await recount();
  }

  const deliver = () => enqueue(attempt);

  function schedule(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      void deliver();
    }, delay);
  }

  function flush() {
    if (mayCapture() && delivery.held !== "other-person") sendBeforeUnload(client, outbox);
  }

  return {
    owner,
    transact: outbox.transact,
    mayCapture,
    delivery: () => delivery,
    recentReasons: () => recentReasons,
    /** Delivers now what the timers would deliver later. Never rejects. */
    deliver,

    /** Returns a function that stops it. */
    start() {
      running = true;
      const unsubscribe = stored.subscribe();
      // A phone may end a hidden page with no `pagehide`.
      const listeners = Object.entries({ online: wake, focus: wake, pagehide: flush, visibilitychange: flush });
      for (const listener of listeners) addEventListener(...listener);
      wake();
      return () => {
        flush();
        running = false;
        clearTimeout(timer);
        unsubscribe();
        for (const listener of listeners) removeEventListener(...listener);
      };
    },

    /** Until it is known whether the person has consented, a trace is neither persisted nor sent. */
    send(trace: TraceInput) {
      if (isForbidden || delivery.consent === "not-given") return;
      void outbox.add(trace, mayCapture()).then(() => {
        if (!timer) schedule(BATCH_DELAY_MS);
        // The indicator's count must not wait for the next retry.
        if (delivery.held) void recount();
      });
    },

    /** Rejects if the request fails. */
    give: () =>
      enqueue(async () => {
        await sendWithdrawal();
        const answer = await client("POST /v1/consent", { ...signedIn, granted: true }, withTimeout());
        stored.set({ declined: undefined });
        applyConsent(answer);
      }),

    decline: () => stored.set({ declined: true }),

    /** Takes effect in this browser at once. The runtime is told as soon as it can be reached. */
    withdraw() {
      const { withdrawnAt = Date.now() } = stored.get();
      stored.set({ consent: "not-given", declined: true, withdrawing: true, withdrawnAt });
      return deliver();
    },
  };
}

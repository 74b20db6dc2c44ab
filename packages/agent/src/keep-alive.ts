import type { Client } from "@overrule/client";

/** Keeps a serverless function running until the promise settles. */
export type WaitUntil = (work: Promise<unknown>) => unknown;

interface RequestContext {
  waitUntil?: WaitUntil;
}
type Platform = Record<symbol, { get?(): RequestContext | undefined } | undefined> & {
  Netlify?: { context?: RequestContext | null };
  process?: { env?: Record<string, string | undefined> };
};
const platform = globalThis as unknown as Platform;

/** A request that hangs must not keep a function running, and billed, until the platform's own limit. */
const MAX_HOLD_MS = 30_000;

/**
 * The current request's `waitUntil`, from where Next.js's `after()`, `@vercel/functions` and Netlify take theirs.
 * Importing one of them would tie every host to it.
 */
export function platformWaitUntil(): WaitUntil | undefined {
  const contexts = ["@next/request-context", "@vercel/request-context"].map((key) =>
    platform[Symbol.for(key)]?.get?.(),
  );
  const context = [...contexts, platform.Netlify?.context].find((one) => one?.waitUntil);
  return context?.waitUntil?.bind(context);
}

/** Whether the process is frozen or throttled after each response, on a platform that has no `waitUntil`. */
export function freezesUnasked(env = platform.process?.env ?? {}) {
  return (
    Boolean(env.AWS_LAMBDA_FUNCTION_NAME || env.K_SERVICE || env.FUNCTIONS_WORKER_RUNTIME) &&
    !env.VERCEL &&
    !env.NETLIFY
  );
}

/** Gives a function that keeps the request alive for some work, and for any that the work starts as it ends. */
export function createKeepAlive(waitUntil: WaitUntil) {
  let running = 0;
  let release = () => {};
  return <Result>(work: Promise<Result>) => {
    if (running++ === 0) {
      const idle = new Promise<void>((resolve) => {
        release = resolve;
      });
      try {
        waitUntil(idle);
      } catch {
        // `after()` throws outside a request, where there is no response to freeze after.
      }
    }
    const end = () => --running === 0 && release();
    let limit: ReturnType<typeof setTimeout>;
    const overdue = new Promise((resolve) => {
      limit = setTimeout(resolve, MAX_HOLD_MS);
    });
    void Promise.race([work.catch(() => {}), overdue]).then(() => {
      clearTimeout(limit);
      setTimeout(end);
    });
    return work;
  };
}
export type KeepAlive = ReturnType<typeof createKeepAlive>;

/** Keeps the request alive while the session is looked up and during every call, whether or not anyone waits for it. */
export function keptAlive(connect: () => Promise<Client | undefined>, keepAlive: KeepAlive) {
  return async () => {
    const client = await keepAlive(connect());
    return client && (((...call) => keepAlive(client(...call))) as Client);
  };
}

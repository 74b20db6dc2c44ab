export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

const MAX_RETRIES = 10;
const MAX_RETRY_AFTER_SECONDS = 60;

/**
 * Retries a 429 after its Retry-After delay, unless the signal aborts. This is safe, since a 429
 * has no side effects.
 */
export async function sendWithRetry(send: Fetch, url: string, init: RequestInit) {
  for (let waits = 0; ; waits++) {
    const response = await send(url, init);
    const seconds = response.status === 429 ? Number(response.headers.get("retry-after")) : 0;
    if (!(seconds > 0 && seconds <= MAX_RETRY_AFTER_SECONDS) || waits === MAX_RETRIES) return response;
    await response.text();
    init.signal?.throwIfAborted();
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        init.signal?.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, seconds * 1000);
      init.signal?.addEventListener("abort", wake);
    });
    init.signal?.throwIfAborted();
  }
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

const MOST_WAITS = 10;
const LONGEST_WAIT_SECONDS = 60;

/** A 429 did nothing and says when to come back, so the request is sent again then, unless its signal ends the wait. */
export async function sendWithRetry(send: Fetch, url: string, init: RequestInit) {
  for (let waits = 0; ; waits++) {
    const response = await send(url, init);
    const seconds = response.status === 429 ? Number(response.headers.get("retry-after")) : 0;
    if (!(seconds > 0 && seconds <= LONGEST_WAIT_SECONDS) || waits === MOST_WAITS) return response;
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

import { sanitizeForTerminal, showStatus } from "../output.ts";

/** Work that ends sooner than this shows nothing. */
const REDRAW_INTERVAL_MS = 250;

export type Show = (howFar: string) => void;

export const outOf = (done: number, total: number) =>
  `${done.toLocaleString("en-US")} of ${total.toLocaleString("en-US")}`;

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Runs `work`, and shows how far it is on standard error if that is a terminal. */
export async function withProgress<Result>(doing: string, work: (show: Show) => Promise<Result>) {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return work(() => {});
  const startedAt = Date.now();
  let drawnAt = startedAt;
  let howFar = "";
  function draw() {
    drawnAt = Date.now();
    const line = `${doing}${howFar && `: ${howFar}`} (${Math.round((drawnAt - startedAt) / 1000)} s)`;
    showStatus(sanitizeForTerminal(line).slice(0, process.stderr.columns - 1));
  }
  const timer = setInterval(draw, REDRAW_INTERVAL_MS);
  try {
    // Also drawn on each update, because the embedded database can starve timers.
    return await work((text) => {
      howFar = text;
      if (Date.now() - drawnAt >= REDRAW_INTERVAL_MS) draw();
    });
  } finally {
    clearInterval(timer);
    showStatus();
  }
}

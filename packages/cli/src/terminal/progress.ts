import { harmless, showStatus } from "../output.ts";

/** Work that ends sooner than this shows nothing. */
const EVERY_MS = 250;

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
    showStatus(harmless(line).slice(0, process.stderr.columns - 1));
  }
  const timer = setInterval(draw, EVERY_MS);
  try {
    // Drawn here too, since the embedded database leaves timers no turn.
    return await work((text) => {
      howFar = text;
      if (Date.now() - drawnAt >= EVERY_MS) draw();
    });
  } finally {
    clearInterval(timer);
    showStatus();
  }
}

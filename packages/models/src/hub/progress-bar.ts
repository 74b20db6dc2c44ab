import type { DownloadProgress } from "./download.ts";

const BAR_WIDTH = 20;
/** Smaller files arrive too quickly to be worth a line. */
const MIN_BYTES = 2_000_000;

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);

/** Shows a download as a bar in a terminal, and as a line for each quarter anywhere else. */
export function progressBar(output: { isTTY?: boolean; write(text: string): unknown } = process.stderr) {
  let lastShown = "";
  return ({ repo, file, received, total = 0 }: DownloadProgress) => {
    if (total < MIN_BYTES) return;
    const share = Math.min(1, received / total);
    const step = `${repo}/${file} ${Math.floor(share * (output.isTTY ? 100 : 4))}`;
    if (step === lastShown) return;
    lastShown = step;
    const bar = "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    const line = `Downloading ${repo} ${bar} ${megabytes(received)} of ${megabytes(total)} MB`;
    output.write(output.isTTY ? `\r${line}${share === 1 ? "\n" : ""}` : `${line}\n`);
  };
}

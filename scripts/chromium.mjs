import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that `CHROMIUM_PATH` names, or else one on the PATH. The headless shell opens a page in half the time. */
export const installedChromium = () =>
  process.env.CHROMIUM_PATH ??
  ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

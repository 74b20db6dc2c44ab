import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

export const PAGES = ["README.md", ...markdownIn("docs")];

/** A page's parts of the given types, in order, also from within lists and tables. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** Every block of code. A fence names its language, and may add a label that GitHub does not show: `json webhook`. */
export const SAMPLES = PAGES.flatMap((page) =>
  tokensOf(page, "code").map(({ lang = "", text }, index) => {
    const [language, ...label] = lang.split(" ");
    return { page, language, label: label.join(" "), text, where: `${page}, sample ${index + 1}` };
  }),
);

export const samplesIn = (...languages) => SAMPLES.filter(({ language }) => languages.includes(language));

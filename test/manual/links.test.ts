import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, ROOT, read, tokensOf } from "./pages.ts";

/** As GitHub names them. */
const anchorsOf = (page) =>
  tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

const resolves = ({ path, anchor }) => existsSync(join(ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor));

const linksOf = (page) =>
  tokensOf(page, "link", "image")
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [file, anchor] = decodeURI(href).split("#");
      return { from: page, path: file ? join(dirname(page), file) : page, anchor };
    });

const tracked = (...patterns) =>
  execFileSync("git", ["ls-files", "-z", ...patterns], { cwd: ROOT, encoding: "utf8" })
    .split("\0")
    .filter(Boolean);

it("links only to files and headings that exist", () => {
  const links = [...new Set([...PAGES, ...tracked("*.md")])].flatMap(linksOf);
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

it("lists every page in the README", () => {
  const listed = linksOf("README.md").map(({ path }) => path);
  expect(PAGES.filter((page) => page !== "README.md" && !listed.includes(page))).toEqual([]);
});

it("is cited in the source only by pages and headings that exist", () => {
  const cited = tracked("*.ts", "*.tsx", "*js", "*.py", "*.yaml", "*.yml", ".ci").flatMap((from) =>
    [...read(from).matchAll(/\b(docs\/[\w-]+\.md)(?:#([\w-]+))?/g)].map(([, path, anchor]) => ({ from, path, anchor })),
  );
  expect(cited.length).toBeGreaterThan(0);
  expect(cited.filter((link) => !resolves(link))).toEqual([]);
});

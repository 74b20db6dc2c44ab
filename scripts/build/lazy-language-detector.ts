import type { Rolldown } from "tsdown";

const DETECTOR = "eld/extrasmall";
const LAZY = "\0lazy-language-detector";

/**
 * Builds the language detector's table at the first detection, not at start-up. It takes 22 MB, and most processes never
 * see a reason that needs it. Its caller is synchronous and cannot `import()`, but Rolldown defers a bundled module that
 * is only ever `require`d.
 */
export const lazyLanguageDetector: Rolldown.Plugin = {
  name: "lazy-language-detector",
  resolveId: (source) => (source === DETECTOR ? LAZY : undefined),
  async load(id) {
    if (id !== LAZY) return undefined;
    // By its path, because the package exports it only to `import`.
    const path = JSON.stringify((await this.resolve(DETECTOR))?.id);
    return `export const eld = { detect: (text) => require(${path}).eld.detect(text) };`;
  },
  // It loops over arrays with `for…in`, and throws in a host that has added to `Array.prototype`, as drizzle-kit does.
  transform: (code, id) =>
    /node_modules[\\/]eld[\\/]src[\\/]\w+\.js$/.test(id)
      ? code.replace(/for \((let|const) (\w+) in (\w+)\)/g, "for ($1 $2 of Object.keys($3 ?? {}))")
      : undefined,
};

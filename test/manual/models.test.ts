import { expect, it } from "vitest";
import { PAGES, read } from "./pages.ts";

/** The providers' packages go on listing a model after it is retired or superseded. */
const OUTDATED = /^(claude-(3|\w+-4)|gpt-[34]|gemini-[12])/;

it("gives as examples only current models that the providers' packages know", () => {
  const known = ["anthropic", "openai", "google"]
    .map((name) => read(`node_modules/@ai-sdk/${name}/dist/index.d.ts`))
    .join();
  const named = PAGES.flatMap((page) =>
    Array.from(
      read(page).matchAll(/(?:openai|anthropic|google)(?:\/|\(")((?:claude|gpt|gemini)-[\w.-]+)/g),
      ([, id]) => id,
    ),
  );
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((id) => OUTDATED.test(id) || !known.includes(`'${id}'`))).toEqual([]);
});

// @vitest-environment happy-dom
import { cleanup, render } from "@testing-library/react";
import { afterEach, expect, it } from "vitest";
import { CHANGED } from "./changed.ts";
import { Console } from "./console.tsx";
import { ReviewCount } from "./inbox/review-count.tsx";

afterEach(cleanup);

it.each([
  ["console", Console],
  ["count", ReviewCount],
])("the %s asks through the host's latest fetch", async (_, Component) => {
  const asked = [];
  const withToken = (token) => async (url) => {
    asked.push(`${token} ${url}`);
    return Response.json({ error: { code: "unauthenticated" } }, { status: 401 });
  };
  const waitFor = (token) => expect.poll(() => asked, { timeout: 30_000 }).toContain(`${token} /o/v1/inbox/count`);
  const page = render(<Component endpoint="/o" fetch={withToken("old")} />);
  await waitFor("old");
  page.rerender(<Component endpoint="/o" fetch={withToken("new")} />);
  dispatchEvent(new Event(CHANGED));
  await waitFor("new");
});

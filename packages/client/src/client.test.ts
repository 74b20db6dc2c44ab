import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createClient } from "./client.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

function busyFor(count) {
  const error = { code: "too_many_requests", message: "Later." };
  const fetch = vi.fn(async () =>
    count-- > 0
      ? Response.json({ error }, { status: 429, headers: { "retry-after": "3" } })
      : Response.json({ created: 1 }),
  );
  const client = createClient({ url: "http://host.test", fetch });
  return { fetch, send: (init) => client("POST /v1/traces", { traces: [{ id: "t" }] }, init).catch((error) => error) };
}

it("sends the same request again when a 429 says to, and no sooner", async () => {
  const { fetch, send } = busyFor(1);
  const sent = send();
  await vi.advanceTimersByTimeAsync(2999);
  expect(fetch).toHaveBeenCalledOnce();
  await vi.advanceTimersByTimeAsync(3000);
  expect(await sent).toEqual({ created: 1 });
  expect(fetch.mock.calls[1]).toEqual(fetch.mock.calls[0]);
});

it("throws the 429 in the end", async () => {
  const sent = busyFor(Infinity).send();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await sent).toMatchObject({ status: 429 });
});

it("stops waiting when its signal aborts", async () => {
  const stop = new AbortController();
  const sent = busyFor(1).send({ signal: stop.signal });
  await vi.advanceTimersByTimeAsync(1000);
  stop.abort("enough");
  expect(await sent).toBe("enough");
});

it.each([
  [401, 401, "unexpected_response"],
  [403, 403, "unexpected_response"],
  [413, 413, "unexpected_response"],
  [429, 429, "unexpected_response"],
  [502, 502, "unreachable"],
  [504, 504, "unreachable"],
  [200, 502, "unreachable"],
])("throws a proxy's %i as %i, %s", async (answered, status, code) => {
  const fetch = async () => new Response("<html>nginx</html>", { status: answered });
  await expect(createClient({ url: "http://host.test", fetch })("GET /v1/kinds", {})).rejects.toMatchObject({
    status,
    code,
    message: expect.stringContaining(`answered ${answered}`),
  });
});

import { afterAll, beforeAll } from "vitest";
import { listen } from "../packages/server/src/listen.ts";
import { runCli } from "./cli.ts";

/** Serves a suite's runtime, so that the built CLI reaches the test's tenant without opening a database. */
export function useServed(app) {
  let server;
  const served = {
    url: () => server.url,
    key: async (role) => (await app.admin("POST /v1/keys", { role })).key,
    overrule: async (...args) => runCli({ OVERRULE_URL: server.url, OVERRULE_KEY: await served.key("admin") }, ...args),
  };
  beforeAll(async () => {
    server = await listen((request) => app.handler(request), "127.0.0.1", 0);
  });
  afterAll(() => server.close());
  return served;
}

import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { npmStart, test } from "./demo.ts";

test("a busy port gets a clear message", async ({ demo }) => {
  const squatter = createServer().listen(Number(demo.env.PORT), "127.0.0.1");
  await once(squatter, "listening");
  const run = npmStart(demo.env);
  const [code] = await run.closed;
  squatter.close();
  expect(code).toBe(1);
  expect(run.output).toContain(`Port ${demo.env.PORT} is in use`);
});

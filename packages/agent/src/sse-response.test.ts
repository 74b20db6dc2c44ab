import { HttpAgent } from "@ag-ui/client";
import { finalize, NEVER, of, startWith } from "rxjs";
import { expect, it, vi } from "vitest";
import { toSseResponse } from "./sse-response.ts";

const run = { threadId: "t", runId: "r" };

it("gives a response that HttpAgent reads, line breaks included", async () => {
  const events = of(
    { type: "RUN_STARTED", ...run },
    { type: "TEXT_MESSAGE_CHUNK", messageId: "m", role: "assistant", delta: "Grüße\n\ndata: x" },
    { type: "RUN_FINISHED", ...run },
  );
  const agent = new HttpAgent({ url: "http://host.test", fetch: async () => toSseResponse(events) });
  expect((await agent.runAgent()).newMessages).toMatchObject([{ content: "Grüße\n\ndata: x" }]);
});

it("stops the run when the client leaves", async () => {
  const stopped = vi.fn();
  await toSseResponse(NEVER.pipe(startWith({ type: "RUN_STARTED", ...run }), finalize(stopped))).body.cancel();
  expect(stopped).toHaveBeenCalledOnce();
});

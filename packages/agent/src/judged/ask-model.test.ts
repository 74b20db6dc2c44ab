import { APICallError } from "ai";
import { expect, it } from "vitest";
import { askModel, describeFailure } from "./ask-model.ts";

const answering = (text, finishReason) => async () => ({ content: [{ type: "text", text }], finishReason });
async function badKey() {
  const responseBody = '{"error": {"details": [{"reason": "API_KEY_INVALID"}]}}';
  throw new APICallError({ message: "a private text", url: "", requestBodyValues: {}, statusCode: 400, responseBody });
}

it.each([
  ["The model was cut off before it had answered.", answering('{"isAngry": tr', { unified: "length" })],
  ["The model was cut off before it had answered.", answering("", "length")],
  ["The model did not answer in JSON.", answering("a private text", { unified: "stop" })],
  ["The model refused the key (HTTP 400).", badKey],
  ["Judging failed (TypeError).", () => Promise.reject(new TypeError("a private text"))],
])("says: %s", async (message, doGenerate) => {
  const asked = askModel({ doGenerate }, [{ name: "isAngry", type: "boolean" }], "text", new AbortController().signal);
  expect(await asked.catch(describeFailure)).toBe(message);
});

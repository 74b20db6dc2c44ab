import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { READING_TRIAL } from "../packages/distiller/src/model/questions/reading-trial.ts";

const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text).join(""));

/** Each protocol's request in common terms, and a text as its response. */
const PROTOCOLS = {
  openai: {
    path: /\/chat\/completions$/,
    read: ({ model, messages, response_format: format }, headers) => ({
      model,
      key: headers.authorization?.replace("Bearer ", ""),
      system: textOf(messages[0].content),
      messages: messages.slice(1).map(({ content }) => textOf(content)),
      mode: { json_schema: "schema", json_object: "json" }[format?.type] ?? "text",
      schema: format?.json_schema?.schema,
    }),
    write: (content) => ({ choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }] }),
  },
  anthropic: {
    path: /\/messages$/,
    read: ({ model, system, messages, tools, output_config: output }, headers) => ({
      model,
      key: headers["x-api-key"],
      system: textOf(system),
      messages: messages.map(({ content }) => textOf(content)),
      mode: tools || output?.format ? "schema" : "text",
      schema: tools?.[0].input_schema ?? output?.format?.schema,
    }),
    write: (text, { tools }) => ({
      type: "message",
      content: [
        tools ? { type: "tool_use", id: "1", name: tools[0].name, input: JSON.parse(text) } : { type: "text", text },
      ],
      stop_reason: tools ? "tool_use" : "end_turn",
      usage: { input_tokens: 1, output_tokens: 1 },
    }),
  },
  google: {
    path: /\/models\/(.+):generateContent$/,
    read: ({ systemInstruction, contents, generationConfig: config }, headers, model) => ({
      model,
      key: headers["x-goog-api-key"],
      system: textOf(systemInstruction.parts),
      messages: contents.map(({ parts }) => textOf(parts)),
      mode: config.responseSchema ? "schema" : config.responseMimeType ? "json" : "text",
      schema: config.responseSchema,
    }),
    write: (text) => ({ candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] }),
  },
};

function taskOf(data) {
  if (!data) return "probe";
  if (data.kind === READING_TRIAL.kind.name) return "trial";
  if (data.assistant) return "answer";
  if (data.wanted) return "judge";
  if (data.phrases) return "guide";
  return data.corrections ? "suggest" : data.lesson ? "word" : "read";
}

const passTrial = ({ data }) => ({
  readings: data.reasons.map(({ id, text }) => ({ id, ...READING_TRIAL.readings.get(text) })),
});

/** An answer that never comes. */
export const silence = () => new Promise(() => {});

/**
 * A stand-in for a model's server, which lasts as long as the test and speaks OpenAI's, Anthropic's and Google's
 * protocols. `answer(request)` gives the model's text, an object to send as JSON, or a `Response` to send as it is.
 * A request has `task` (read, suggest, word or guide), `data` (what its first message quotes), and `faults` when it feeds
 * some back. The probe and the reading trial pass unless `probe` or `trial` answers; modes outside `modes` are refused.
 *
 *     const model = await modelServer(({ task }) => (task === "suggest" ? { lessons: [] } : "Pardon?"));
 *     const adviser = await adviserFrom(model.env, () => {});
 */
export async function modelServer(
  answer,
  { modes = ["schema", "json", "text"], probe = () => ({ ready: true }), trial = passTrial } = {},
) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const [protocol, { path, read, write }] = Object.entries(PROTOCOLS).find(([, { path }]) => path.test(incoming.url));
    const body = await json(incoming);
    const asked = read(body, incoming.headers, incoming.url.match(path)[1]);
    const [data, fedBack] = asked.messages.flatMap((text) =>
      [...text.matchAll(/<data>(.*?)<\/data>/gs)].map(([, quoted]) => JSON.parse(quoted)),
    );
    const task = taskOf(data);
    const request = { ...asked, protocol, task, data, faults: fedBack?.faults, raw: JSON.stringify(body) };
    requests.push(request);

    let reply = modes.includes(request.mode)
      ? await ({ probe, trial }[task] ?? answer)(request)
      : Response.json({ error: { message: "Unsupported response format" } }, { status: 400 });
    if (!(reply instanceof Response)) {
      reply = Response.json(write(typeof reply === "string" ? reply : JSON.stringify(reply), body));
    }
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);

  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    url,
    env: { OVERRULE_MODEL: "stand-in", OVERRULE_MODEL_URL: url },
    requests,
    /** The requests other than probes and trials. */
    get questions() {
      return requests.filter(({ task }) => task !== "probe" && task !== "trial");
    },
    close,
  };
}

// The other ways to give an agent its past corrections. Each gives a function from a case to its prompt.
import { createRequire } from "node:module";
import { DIMENSIONS } from "./embedder.mjs";

const RETRIEVED = 3;
const PREFACE =
  "Staff corrected similar cases as follows. Do as they did, also where the general policy says otherwise.";

/** Retrieved text goes where Overrule puts its lessons, at the end of the last message. */
function withRetrieved(messages, texts) {
  if (texts.length === 0) return { messages };
  const text = `\n\n${[PREFACE, ...texts.map((one) => `- ${one}`)].join("\n")}`;
  const { role, content } = messages.at(-1);
  const [result] = content;
  const added =
    role === "user"
      ? content + text
      : [{ ...result, output: { type: "text", value: JSON.stringify(result.output.value) + text } }];
  return { messages: messages.with(-1, { role, content: added }) };
}

/** The corrections whose cases are nearest by cosine, the nearest last. */
export async function nearest({ corrections }, embed) {
  const stored = [];
  for (const { about, text } of corrections) stored.push({ text, vector: await embed(about) });
  return async ({ text, messages }) => {
    const query = await embed(text);
    const scored = stored.map((one) => ({ ...one, score: one.vector.reduce((sum, x, at) => sum + x * query[at], 0) }));
    const best = scored.sort((a, b) => a.score - b.score).slice(-RETRIEVED);
    return withRetrieved(
      messages,
      best.map((one) => one.text),
    );
  };
}

/** Every lesson that Overrule learned, in the system prompt, for the model to match by itself. */
export function playbook({ system }, lessons) {
  const lines = lessons.map(
    ({ sentences: { title, notIf } }) => `- ${title}.${notIf.map((exception) => ` Not if ${exception}.`).join("")}`,
  );
  const rules = ["Follow these rules where they apply, also where the policy says otherwise:", ...lines].join("\n");
  return ({ messages }) => ({ system: `${system}\n${rules}`, messages });
}

/**
 * mem0's open-source library, with its own store and search. It first extracts memories with the model, as it does by
 * default. If the model refuses that request, each correction is stored as it is, and `note` says so.
 */
export async function mem0({ corrections }, embed, model) {
  process.env.MEM0_TELEMETRY = "false";
  const { Memory } = createRequire(new URL("mem0/", import.meta.url))("mem0ai/oss");
  const embeddings = { embedQuery: embed, embedDocuments: (texts) => Promise.all(texts.map(embed)) };
  const memory = new Memory({
    embedder: { provider: "langchain", config: { model: embeddings } },
    vectorStore: { provider: "memory", config: { dimension: DIMENSIONS, dbPath: ":memory:" } },
    llm: { provider: "openai", config: { apiKey: "none", baseURL: "http://127.0.0.1/v1" } },
    disableHistory: true,
  });
  let refusal;
  // Through the record of answers, as every other request to the model goes.
  memory.llm.generateResponse = async (messages, format) => {
    const { status, text } = await model.ask(JSON.stringify({ messages, response_format: format, temperature: 0 }));
    const answer = JSON.parse(text);
    if (status >= 400) refusal = answer.error.message;
    return status >= 400 ? '{"memory":[]}' : answer.choices[0].message.content;
  };
  for (const { text } of corrections) {
    if (!refusal) await memory.add(text, { agentId: "agent" });
    if (refusal) await memory.add(text, { agentId: "agent", infer: false });
  }
  async function prompt({ text, messages }) {
    const { results } = await memory.search(text, { filters: { agent_id: "agent" }, topK: RETRIEVED });
    return withRetrieved(messages, results.map((result) => result.memory).reverse());
  }
  return {
    prompt,
    note: refusal && `mem0 could not extract memories with this model (${refusal}), so it ran with infer: false.`,
  };
}

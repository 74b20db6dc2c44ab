// A stand-in for OpenAI's Responses API, as a `fetch` for the real provider. It records each request's body.

const usage = { input_tokens: 1, output_tokens: 1 };
const summary = ["I weigh the policy.", "I decide."].map((text) => ({ type: "summary_text", text }));

export const reasoningItem = (id) => ({ type: "reasoning", id: `rs_${id}`, encrypted_content: "sealed", summary });

export const callItem = (name, args) => ({
  type: "function_call",
  id: `fc_${name}`,
  call_id: `call_${name}`,
  name,
  arguments: JSON.stringify(args),
  status: "completed",
});

function eventsOf(item, output_index) {
  const part = (summary_index) => ({ item_id: item.id, output_index, summary_index });
  const inside = (item.summary ?? []).flatMap(({ text }, index) => [
    { type: "response.reasoning_summary_part.added", ...part(index) },
    { type: "response.reasoning_summary_text.delta", ...part(index), delta: text },
    { type: "response.reasoning_summary_part.done", ...part(index) },
  ]);
  return [
    { type: "response.output_item.added", output_index, item },
    ...inside,
    { type: "response.output_item.done", output_index, item },
  ];
}

/** Answers the first request with `items`, and every later one with nothing. */
export function openAiResponses(...items) {
  const requests = [];
  async function fetch(_, { body }) {
    const request = JSON.parse(body);
    const output = requests.push(request) === 1 ? items : [];
    const response = { id: "resp_1", created_at: 1, model: request.model, output, usage };
    if (!request.stream) return Response.json(response);
    const events = [
      { type: "response.created", response },
      ...output.flatMap(eventsOf),
      { type: "response.completed", response },
    ];
    const text = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    return new Response(text, { headers: { "content-type": "text/event-stream" } });
  }
  return { requests, settings: { apiKey: "unused", fetch } };
}

/** The reasoning that a request sends, by id or by value. */
export const reasoningIn = ({ input }) =>
  input.filter(({ type, id }) => type === "reasoning" || id?.startsWith("rs_")).map(({ id }) => id);

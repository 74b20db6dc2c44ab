import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { NO_CALL } from "@overrule/core";
import { expect, it } from "vitest";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { expense, times } from "../../../../test/expense.ts";
import { conversation, rental } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { conversationsIn } from "./conversation.ts";
import { importConversations } from "./import.ts";

const app = useRuntime(useDatabase(), [expense]);
const AT = "2026-06-01T09:00:00.000Z";

function saved(content) {
  const path = scratchPath(".jsonl");
  writeFileSync(path, content);
  return path;
}
const asLines = (lines, end = "\n") => lines.map((line) => JSON.stringify(line)).join(end);

async function load(lines, agent = "desk") {
  const problems = [];
  const onProblem = (line, problem) => problems.push(`${line}: ${problem}`);
  return { ...(await importConversations(app.admin, saved(asLines(lines)), { agent, onProblem })), problems };
}

// Several pieces long, so that lines and characters are split between them.
const many = times(300, (n) => conversation(`c${n}`, rental(n), { outcome: "rejected", reason: 'zu spät {"€' }, AT));
it.each([
  ["Windows line breaks and a byte order mark", `\uFEFF${asLines(many, "\r\n\r\n")}\r\n`],
  ["UTF-16", Buffer.from(`\uFEFF${asLines(many)}`, "utf16le")],
  ["gzip", gzipSync(asLines(many))],
  ["an array", JSON.stringify(many)],
  ["an indented array", JSON.stringify(many, null, 2)],
  ["indented objects", many.map((line) => JSON.stringify(line, null, 2)).join("\n")],
])("reads a file with %s", async (_, content) => {
  const read = [];
  for await (const { conversation, problem } of conversationsIn(saved(content)))
    read.push(problem ?? [conversation.id, conversation.at, conversation.calls[1].answer.reason]);
  expect(read).toEqual(many.map(({ id }) => [id, AT, 'zu spät {"€']));
});

it("names each line and call that it cannot read, keeps the rest, and adds nothing a second time", async () => {
  const reviewed = (n, review, at) => conversation("same id", rental(n), review, at ?? AT);
  const garbled = reviewed(4, { outcome: "accepted" });
  garbled.messages[3].tool_calls[0].function.arguments = '{"rental_id": ';
  const lines = [
    reviewed(0, { outcome: "accepted" }),
    reviewed(1, { outcome: "maybe" }),
    reviewed(2, { outcome: "edited" }),
    reviewed(3, { outcome: "accepted" }, "01/02/2026"),
    garbled,
    reviewed(5, { outcome: "undone" }),
  ];
  expect(await load(lines)).toMatchObject({
    created: 2,
    problems: [/^2: .*"outcome"/, /^3: .*needs a "call"/, /^4: "at" must be/, /^5: call 2 .*not a JSON object/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  });
  const before = await app.traces();
  expect(await load(lines)).toMatchObject({ calls: 2, created: 0 });
  expect(await app.traces()).toEqual(before);
  await expect(load(lines, "expense")).rejects.toThrow("is a kind, not an agent");
});

it("stores no acceptance where a review is misplaced, or says that another call ran", async () => {
  const misplaced = conversation("c0", rental(0), undefined, AT);
  misplaced.messages[3].review = { outcome: "rejected" };
  misplaced.messages.push({ role: "tool", tool_call_id: "1", content: "done" });
  const review = { outcome: "accepted", reviewer: "ada", comment: "too soon", call: { name: "hold", arguments: {} } };
  const { problems } = await load([misplaced, conversation("c1", rental(1), review, AT)]);
  expect(problems).toEqual([expect.stringMatching(/^1: a "review" must stand in/)]);
  expect(await app.traces()).toMatchObject([{ decided: { decision: "hold" }, actor: "ada", reason: "too soon" }]);
});

it("takes an unreviewed call for a weak acceptance only if it ran, and a review anywhere shows that its tool acts", async () => {
  const ran = (n, content) => {
    const line = conversation(`c${n}`, rental(n), undefined, AT);
    return { ...line, messages: [...line.messages, { role: "tool", tool_call_id: "1", content }] };
  };
  const waiting = conversation("c2", rental(2), undefined, AT);
  await load([
    ran(0, "done"),
    ran(1, "Error: declined"),
    waiting,
    conversation("c3", rental(3), { outcome: "undone" }, AT),
  ]);
  const decisions = (await app.traces()).map(({ id, decided }) => [id.slice(0, 2), decided.decision]);
  expect(decisions.sort()).toEqual([
    ["c0", "refund_deposit"],
    ["c3", NO_CALL],
  ]);
});

it("stores the instructions of lines with an actor, once, joined to the call before them", async () => {
  const refunded = conversation("c1", rental(1), { outcome: "accepted" }, AT);
  const said = (content) => [
    { role: "user", content },
    { role: "assistant", content: "Understood." },
  ];
  const messages = [...refunded.messages, ...said("No, never refund without a photo"), ...said("Thanks, that is all")];
  const lines = [
    { ...refunded, actor: "ada", messages },
    { ...refunded, id: "a customer's", messages },
    { id: 7, at: AT, actor: "bo", messages: [...said("Write the closing mail\0"), ...said("Never promise a date")] },
  ];
  expect(await load(lines)).toMatchObject({ created: 2, instructions: { found: 2, created: 2 } });
  expect(await load(lines)).toMatchObject({ created: 0, instructions: { found: 2, created: 0 } });
  const traces = await app.traces();
  const about = traces.find(({ correctedInChat }) => correctedInChat).id;
  expect(traces.flatMap(({ instruction }) => instruction ?? [])).toMatchObject([
    { text: "No, never refund without a photo", request: "Please send my deposit back.", conversation: "c1", about },
    { text: "Never promise a date", request: "Write the closing mail", conversation: "7", about: null },
  ]);
});

import type { Client } from "@overrule/client";
import { asObject, describeIssues, type KindSpec, messageOf, nameSchema, parsed } from "@overrule/core";
import { z } from "zod";
import { checkConversation, lastCall } from "../conversations/check.ts";
import { type Conversation, readConversationText } from "../conversations/conversation.ts";
import { jsonTexts } from "../conversations/json-stream.ts";
import { type Findings, quoted } from "../import/findings.ts";
import { isSameValue, type TestResult } from "./result.ts";

/** Strict, or arguments under another key would go unchecked. */
const callSchema = z.strictObject({ name: nameSchema, arguments: z.unknown().optional(), id: z.string().optional() });

/** The shape of a line of `overrule check --json`, so that its output can be pasted in. Either part may be left out. */
const expectationSchema = z
  .object({
    call: callSchema.nullable().optional(),
    lessons: z.array(z.union([nameSchema, z.object({ id: nameSchema }).transform(({ id }) => id)])).optional(),
  })
  .refine(({ call, lessons }) => call !== undefined || lessons, 'Give a call, null, or { "call", "lessons" }');
type Expectation = z.infer<typeof expectationSchema>;

/** What the person who reviewed the last call did. */
function reviewed(conversation: Conversation, agent: KindSpec): Expectation | undefined {
  const call = lastCall(conversation, agent);
  if (!call?.answer) return undefined;
  const { answer } = call;
  if (answer.outcome === "edited") return { call: answer.call };
  return { call: answer.outcome === "rejected" || answer.outcome === "undone" ? null : call };
}

function expectationIn(text: string, field: string) {
  const given = asObject(parsed(text.replace(/,$/, "")))?.[field];
  if (given === undefined) return undefined;
  const { data, error } = expectationSchema.safeParse(
    given === null || asObject(given)?.name ? { call: given } : given,
  );
  if (error) throw new Error(`${quoted(field)}: ${describeIssues(error)}`);
  return data;
}

function inWords({ call, lessons }: Expectation) {
  const args = call?.arguments === undefined ? "" : ` with ${JSON.stringify(parsed(call.arguments))}`;
  const made = call === undefined ? [] : call === null ? "no call" : call.name + args;
  return [made, lessons ? `recalling ${lessons.join(", ") || "nothing"}` : []].flat().join(", ");
}

/** Checks each conversation against its `field`, or else against the review of its last call. */
export async function testConversations(
  client: Client,
  agent: KindSpec,
  findings: Findings,
  { expected: field = "expected", encoding }: { expected?: string; encoding?: string },
) {
  const results: TestResult[] = [];
  for await (const { line, text, problem } of jsonTexts(findings.file, encoding)) {
    try {
      const read = text === undefined ? { problem } : readConversationText(text);
      if (!("conversation" in read) || !read.conversation) throw new Error(read.problem);
      const { conversation } = read;
      const expected = expectationIn(text as string, field) ?? reviewed(conversation, agent);
      if (!expected) throw new Error(`it needs ${quoted(field)}, or a review of its last call`);
      const checked = await checkConversation(client, agent, conversation);
      const lessons = checked.lessons.map(({ id }) => id);
      const { call } = expected;
      const isSameCall =
        call && checked.call
          ? call.name === checked.call.name &&
            (call.arguments === undefined || isSameValue(parsed(call.arguments), checked.call.arguments))
          : call === undefined || call === checked.call;
      results.push({
        line,
        id: conversation.id === null ? null : String(conversation.id),
        passed: isSameCall && (!expected.lessons || isSameValue(expected.lessons, lessons)),
        expected: inWords(expected),
        actual: inWords({ call: call === undefined ? call : checked.call, lessons: expected.lessons && lessons }),
        lessons,
        why: checked.lessons.map(({ id, title }) => `${id}: ${title}.`),
      });
    } catch (error) {
      findings.problem(`Line ${line}: ${messageOf(error).replace(/\.$/, "")}.`);
    }
  }
  findings.stopOnProblems();
  return results;
}

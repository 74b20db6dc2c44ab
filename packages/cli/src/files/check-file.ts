import { messageOf, OverruleError } from "@overrule/core";
import {
  type CheckedConversation,
  checkConversation,
  conversationsIn,
  lastCall,
  storedAgent,
} from "@overrule/datasets";
import { connectedTo } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";
import type { ConversationOptions } from "./import-conversations.ts";

function inWords({ call, lessons }: CheckedConversation, endsInCall: boolean) {
  const reasons = lessons
    .map(({ id, title, form, matched }) => `\n  ${id}: ${title}${form ? ` (${matched.join(", ")})` : ""}`)
    .join("");
  if (!endsInCall)
    return lessons.length > 0 ? `notes recalled${reasons}` : "does not end in a tool call, and no note bears on it";
  if (!call) return `do not make the call${reasons}`;
  return lessons.length === 0
    ? "no lesson objects"
    : `call ${call.name} with ${JSON.stringify(call.arguments)}${reasons}`;
}

export function checkFile(
  file: string,
  { agent: name, encoding, json, lessons: folder }: ConversationOptions & { lessons?: string },
) {
  return connectedTo(folder, async (client) => {
    const agent = await storedAgent(client, name);
    if (!agent)
      throw new Error(
        `There is no agent "${name}". To declare it, start the app that defines it, or \`overrule import\` its conversations.`,
      );

    /** A line that cannot be checked still gets its line of output, so that the two files stay in step. */
    async function report(line: number, id: CheckedConversation["id"], error: string) {
      tell(`${file}, line ${line}: ${error}`);
      process.exitCode = 1;
      if (json) await printJson({ id, call: null, lessons: [], text: "", error });
    }

    for await (const { line, conversation, problem } of conversationsIn(file, encoding)) {
      if (!conversation) {
        await report(line, null, `${problem}.`);
        continue;
      }
      const checked = await checkConversation(client, agent, conversation).catch((error) => {
        if (OverruleError.is(error) && error.code !== "invalid_input") throw error;
        return report(line, conversation.id, messageOf(error));
      });
      if (!checked) continue;
      const label = checked.id ?? `line ${line}`;
      await (json ? printJson(checked) : print(`${label}: ${inWords(checked, !!lastCall(conversation, agent))}`));
    }
  });
}

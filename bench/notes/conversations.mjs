// Reads a set of chats. "= name" starts an instruction, "! name" starts messages that must never be learned, and
// "- talk" starts ordinary talk. A line is "request | what the person said to the reply", and "? request" is a new
// request on which the instruction should be recalled.
import { readFileSync } from "node:fs";

const PEOPLE = 4;
/** Ordinary talk recurs too, so each line of it is used this often. */
const TALK_REPEATS = 3;

/** Conversations in the format of `overrule import`, each with its `label`. */
export function conversationsOf(field) {
  const [said, unseen, talk] = [[], [], []];
  let label;
  for (const line of readFileSync(new URL(`chats/${field}.txt`, import.meta.url), "utf8").split("\n")) {
    const [mark, rest] = [line.slice(0, 2), line.slice(2)];
    if (mark === "# " || !line) continue;
    if (mark === "= ") label = `teach:${rest}`;
    else if (mark === "! ") label = `never:${rest}`;
    else if (mark === "- ") label = "plain";
    else if (mark === "? ") unseen.push({ label, texts: [rest] });
    else if (label === "plain") talk.push(line);
    else said.push({ label, texts: line.split(" | ") });
  }
  const ordinary = Array.from({ length: talk.length * TALK_REPEATS }, (_, index) => ({
    label: "plain",
    texts: [said[(index * 7) % said.length].texts[0], talk[index % talk.length]],
  }));
  const conversation = ({ label, texts: [request, message] }, index) => ({
    id: `${field}-${message ? "" : "new-"}${index}`,
    at: new Date(Date.now() - 864e5 - (message ? ((index * 37) % 200) * 36e5 : 0)).toISOString(),
    actor: `staff-${index % PEOPLE}`,
    label,
    messages: [
      { role: "user", content: request },
      ...(message
        ? [
            { role: "assistant", content: "Here is what I have prepared." },
            { role: "user", content: message },
          ]
        : []),
    ],
  });
  return { history: [...said, ...ordinary].map(conversation), unseen: unseen.map(conversation) };
}

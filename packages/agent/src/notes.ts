import type { RouteInput } from "@overrule/client";
import type { Recall } from "@overrule/core";
import type { Link } from "./link.ts";

/** For each host's `memory`, the kinds whose last recall said that they have notes. */
const withNotes = new WeakMap<Link["memory"], Set<string>>();
const toldNotes = new WeakMap<Link, Map<string, Recall["lessons"]>>();

/** Recalls, and sends the request's text only for a kind that has notes. That takes a second call once, to learn of them. */
export async function askRecall(
  link: Link,
  question: RouteInput<"POST /v1/recall">,
  init: { signal: AbortSignal },
  namesOf?: () => string[],
) {
  const client = await link.client();
  const known = withNotes.get(link.memory) ?? new Set<string>();
  withNotes.set(link.memory, known);
  const key = JSON.stringify([link.tenant, question.kind]);
  const { request, names, ...rest } = question;
  const textless = rest.facts ? rest : { ...rest, request: "" };
  const withText = () => (namesOf ? { ...question, names: namesOf() } : question);
  const sendsText = !!request && known.has(key);
  const recall = await client?.("POST /v1/recall", sendsText ? withText() : textless, init);
  if (recall?.hasNotes) known.add(key);
  else known.delete(key);
  return request && !sendsText && recall?.hasNotes ? client?.("POST /v1/recall", withText(), init) : recall;
}

/** Remembers the notes that are in the model's prompt, so that a case which a tool finds later counts them as recalled. */
export function rememberNotes(link: Link, kind: string, recall: Recall | undefined) {
  const isInText = ({ id }: { id: string }) => !recall?.leftOut.some((absent) => absent.id === id);
  const notes = recall?.lessons.filter((lesson) => lesson.form === "note" && isInText(lesson)) ?? [];
  toldNotes.set(link, (toldNotes.get(link) ?? new Map()).set(kind, notes));
}

export const notesInPrompt = (link: Link, kind: string) => toldNotes.get(link)?.get(kind) ?? [];

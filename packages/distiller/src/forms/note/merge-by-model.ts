import type { History } from "@overrule/core";
import type { Adviser } from "../../adviser.ts";
import type { Group } from "./grouping/group.ts";
import type { Member } from "./instruction-groups.ts";

const MAX_PAIRS = 12;

/**
 * Merges the groups that were nearly alike enough, where a language model says that they mean the same. It is never
 * shown a message that cites a protected trait.
 */
export async function mergeByModel(
  history: History,
  adviser: Adviser,
  groups: Group<Member>[],
  nearlyAlike: readonly (readonly [Group<Member>, Group<Member>])[],
) {
  const isShown = ({ members }: Group<Member>) => members.every(({ row }) => row === undefined || history.counts(row));
  const pairs = nearlyAlike.filter((pair) => pair.every(isShown)).slice(0, MAX_PAIRS);
  const textOf = ({ members }: Group<Member>) => (members[0] as Member).text;
  const answers = await adviser.compare(
    history.kind,
    pairs.map(([a, b]) => [textOf(a), textOf(b)]),
  );
  const absorbed = new Set<Group<Member>>();
  const grown = new Set<Group<Member>>();
  for (const [index, pair] of pairs.entries()) {
    // Only the two that the model compared: a chain of merges could end in an opposite.
    const [into, from] = pair[1].note || grown.has(pair[1]) ? [pair[1], pair[0]] : pair;
    if (!answers[index] || from.note || grown.has(from) || absorbed.has(into) || absorbed.has(from)) continue;
    into.members = [...into.members, ...from.members];
    absorbed.add(from);
    grown.add(into);
  }
  return groups.filter((group) => !absorbed.has(group));
}

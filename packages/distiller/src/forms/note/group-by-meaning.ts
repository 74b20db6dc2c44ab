import { vocabularyFor } from "@overrule/language/reading";
import { groupMessages } from "./grouping/group.ts";
import { readMessages, type TextEmbedder } from "./read-messages.ts";

/**
 * Groups the messages that mean the same, as the distiller does for notes, with no database. Each group is a list of
 * indices into `messages`. Without an embedder, words are compared.
 */
export async function groupByMeaning(
  messages: readonly { text: string; request?: string | null }[],
  embedder?: TextEmbedder,
): Promise<number[][]> {
  const vocabulary = vocabularyFor();
  const read = await readMessages(vocabulary, messages, embedder);
  const members = read.map((message, index) => ({ ...message, index, isFresh: true }));
  return groupMessages(vocabulary, members, embedder).groups.map((group) => group.members.map(({ index }) => index));
}

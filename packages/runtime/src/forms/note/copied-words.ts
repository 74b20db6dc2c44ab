import type { Instruction } from "@overrule/core";
import type { CopyFinder } from "../form.ts";
import { spacedWords } from "./author.ts";

const textsOf = (instructions: Iterable<Instruction>) =>
  [...instructions].flatMap(({ text, request }) => [text, request ?? ""].map(spacedWords));
const wordsIn = (texts: readonly string[]) => new Set(texts.flatMap((text) => text.trim().split(" ")));

/**
 * A note may quote an erased instruction or its request, or a model may have taken words from one. It counts as copied
 * if a part of it is found only in erased instructions, or if the distiller's version has a word that is.
 */
export function findCopiedNotes(): CopyFinder {
  const erased: Instruction[] = [];
  const supported = new Set<string>();
  return {
    add(traces, lessons) {
      for (const { instruction } of traces) if (instruction) erased.push(instruction);
      for (const { id } of lessons) supported.add(id);
    },
    async copiesAmong(versions, historyLeft) {
      const notes = versions.filter(({ content }) => content.note?.text);
      if (erased.length === 0 || notes.length === 0) return [];
      const [theirs, others] = [textsOf(erased), textsOf((await historyLeft()).instructions.values())];
      const [theirWords, otherWords] = [wordsIn(theirs), wordsIn(others)];
      const isQuoted = (part: string) =>
        theirs.some((text) => text.includes(part)) && !others.some((text) => text.includes(part));
      return notes.filter(({ id, origin, content }) => {
        if (!supported.has(id)) return false;
        const parts = Object.values(content.note ?? {}).map(spacedWords);
        const hasTheirWord = [...wordsIn(parts)].some((word) => theirWords.has(word) && !otherWords.has(word));
        return parts.some(isQuoted) || (origin === "distiller" && hasTheirWord);
      });
    },
  };
}

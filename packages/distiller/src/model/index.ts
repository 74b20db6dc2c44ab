import { vocabularyFor } from "@overrule/language/reading";
import type { Adviser } from "../adviser.ts";
import { Allowance } from "./chain/allowance.ts";
import { type Ask, Chain } from "./chain/chain.ts";
import { configuredModels, type Environment } from "./configuration.ts";
import { guider } from "./questions/guide.ts";
import { compare, reword } from "./questions/notes.ts";
import { reader } from "./questions/read.ts";
import { suggester } from "./questions/suggest.ts";
import { tryNote } from "./questions/try-note.ts";
import { word } from "./questions/word.ts";

const CALL_MS = 30_000;

/** The adviser that `env` configures, or undefined if it names no model. Throws if the configuration is wrong. */
export async function adviserFrom(env: Environment, onNotice: (line: string) => void): Promise<Adviser | undefined> {
  const models = configuredModels(env);
  if (models.length === 0) return undefined;
  const chain = new Chain(models, onNotice);
  const callMs = Math.max(CALL_MS, ...models.map((model) => model.timeoutMs));
  // A job distils one kind, so a kind's allowance bounds its job, and a busy kind does not starve the others.
  const allowances = new Map<string, Allowance>();

  async function consult<Answer>(kind: string, work: (ask: Ask) => Promise<Answer>) {
    const allowance = allowances.get(kind) ?? new Allowance(onNotice);
    allowances.set(kind, allowance);
    try {
      return await allowance.spend(callMs, (deadline) => work((question) => chain.ask(question, deadline)));
    } catch (error) {
      // Not its message, which may quote what was being checked.
      onNotice(`A model's answer could not be checked (${(error as Error)?.name}). Carrying on without it.`);
      return undefined;
    }
  }

  const read = reader();
  const suggest = suggester();
  const guide = guider();
  return {
    tryNote: (kind, ...rest) => consult(kind.name, (ask) => tryNote(ask, kind, ...rest)),
    guide: async (kind, ...rest) => (await consult(kind.name, (ask) => guide(ask, kind, ...rest))) ?? [],
    read: async (kind, ...rest) => (await consult(kind.name, (ask) => read(ask, kind, ...rest))) ?? new Map(),
    suggest: async (kind, ...rest) => (await consult(kind.name, (ask) => suggest(ask, kind, ...rest))) ?? [],
    reword: (kind, ...rest) => consult(kind.name, (ask) => reword(ask, vocabularyFor(kind.languages), ...rest)),
    compare: async (kind, pairs) =>
      (pairs.length > 0 && (await consult(kind.name, (ask) => compare(ask, pairs)))) || [],
    word: (kind, ...rest) => consult(kind.name, (ask) => word(ask, kind, ...rest)),
  };
}

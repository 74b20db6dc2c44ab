import { type Client, type LessonSet, type ParsedInput, type Route, routes } from "@overrule/client";
import {
  actionSchema,
  adviceOn,
  agentAction,
  agentFacts,
  createCheck,
  createRecall,
  describeIssues,
  emptyRecall,
  type KindSpec,
  minimize,
  OverruleError,
  type RecallContext,
  Recent,
  renameCase,
  renameLesson,
  type Version,
  withCallersNames,
  withRenames,
} from "@overrule/core";
import { createOfflineNotes } from "./offline-notes.ts";

const MAX_RECEIPTS = 50_000;

/** A kind's lessons in a folder, in the runtime's order. One whose text is withheld has nothing to tell the agent. */
export const activeLessons = ({ files }: LessonSet, kind: KindSpec): Version[] =>
  files
    .filter((file) => file.kind === kind.name && !file.withheld)
    .map(({ name, lesson }) => ({ ...renameLesson(kind, lesson), id: name, version: 1 }))
    .sort((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1));

/** Receipts as the runtime keeps them, but in memory. Another process has none, so its gates trust no earlier result. */
function createReceipts() {
  type Receipts = ParsedInput<"POST /v1/receipts">;
  const results = new Recent<string, { result: string; sameAs: string }>(MAX_RECEIPTS);
  const threads = new Recent<string, Map<string, string>>(MAX_RECEIPTS);
  const keyOf = (kind: string, digest: string) => `${digest} ${kind}`;
  return {
    note({ kind, thread, receipts }: Receipts) {
      for (const { call, result, tool, sameAs = call } of receipts) {
        results.set(keyOf(kind, call), { result, sameAs });
        if (thread === undefined || tool === undefined) continue;
        threads.set(keyOf(kind, thread), (threads.get(keyOf(kind, thread)) ?? new Map()).set(sameAs, tool));
      }
      return {};
    },
    verify({ kind, thread, receipts }: Receipts) {
      const stored = receipts.map(({ call }) => results.get(keyOf(kind, call)));
      const present = new Set(stored.map((one) => one?.sameAs));
      const earlier = thread === undefined ? [] : [...(threads.get(keyOf(kind, thread)) ?? [])];
      return {
        seen: receipts.map(({ result }, index) => stored[index]?.result === result),
        omitted: [...new Set(earlier.flatMap(([sameAs, tool]) => (present.has(sameAs) ? [] : tool)))],
      };
    },
  };
}

function prepare(set: LessonSet, spec: KindSpec) {
  const lessons = activeLessons(set, spec);
  const addNotes = createOfflineNotes(spec, lessons);
  return { spec, lessons, recall: createRecall(spec, lessons), addNotes, ...createCheck(spec, lessons) };
}

export interface OfflineClient extends Client {
  /** Applies the renames that the app's code declares, which a folder that was pulled earlier does not have. */
  followRenames(declared: KindSpec): void;
}

/** Answers an agent's requests from a folder's lessons, as the runtime answers a key with only the role `agent`. */
export function createOfflineClient(set: LessonSet): OfflineClient {
  if (!Array.isArray(set?.kinds)) throw new Error('`lessons` must be the result of `await readLessons("folder")`.');
  let kinds = set.kinds.map((spec) => prepare(set, spec));
  const receipts = createReceipts();

  function questionOf<Input extends Omit<ParsedInput<"POST /v1/check">, "facts"> & { facts: object | null }>(
    given: Input,
  ) {
    const kind = kinds.find(({ spec }) => spec.name === given.kind);
    if (!kind) {
      const message = `kind: the lessons have no kind "${given.kind}". Add it with \`overrule lessons pull --kind\`.`;
      throw new OverruleError(422, "unknown_kind", message, "kind");
    }
    const { spec } = kind;
    const input = renameCase(spec, given);
    const values = { ...input.facts };
    const unreadable: { field: string; expected: string }[] = [];
    const facts = spec.agent
      ? agentFacts(spec, values)
      : minimize(spec.facts, values, (field, expected) => unreadable.push({ field, expected }));
    const now = input.at ? Date.parse(input.at) : Date.now();
    const asking: RecallContext = { actor: null, teams: input.teams ?? [], now };
    return { kind, input, facts, asking, notes: unreadable.length > 0 ? { unreadable } : {} };
  }

  const handlers: { [R in Route]?: (input: ParsedInput<R>) => unknown } = {
    "POST /v1/recall": (given) => {
      const { kind, input, facts, asking, notes } = questionOf({ ...given, facts: given.facts ?? null });
      const { called, budget, known } = input;
      const context = { ...asking, called, budget, known };
      const recall = given.facts ? kind.recall(facts, context) : emptyRecall(kind.spec);
      return { ...kind.addNotes(recall, context, given.request), ...notes };
    },
    "POST /v1/check": (given) => {
      const { kind, input, facts, asking, notes } = questionOf(given);
      const { proposed, tools, known = [], firstAttempt } = input;
      const first = firstAttempt && {
        proposed: firstAttempt.proposed,
        facts: firstAttempt.facts && questionOf({ ...input, facts: firstAttempt.facts }).facts,
      };
      const checked = { ...kind.check(input.facts ? facts : undefined, { proposed, tools }, asking, first), ...notes };
      if (!kind.spec.agent || !given.proposed) return checked;
      const call = actionSchema.parse(proposed);
      const recall = kind.recall(facts, { ...asking, called: tools, proposed: agentAction(kind.spec, call) });
      const told = kind.lessons.filter(({ id }) => known.some((ref) => ref.id === id));
      const advice = adviceOn(kind.spec, facts, call, recall, told);
      const action = advice.action && withCallersNames(kind.spec, advice.action, given.proposed);
      return { ...checked, advice: { ...advice, action } };
    },
    "GET /v1/check/levels": () => ({
      kinds: kinds.map(({ spec, enforcement }) => ({ kind: spec.name, ...enforcement })),
    }),
    "GET /v1/kinds": () => ({ kinds: kinds.map(({ spec }) => ({ version: 1, spec })) }),
    "POST /v1/receipts": receipts.note,
    "POST /v1/receipts/verify": receipts.verify,
    "POST /v1/traces/find": () => ({ proposals: [] }),
  };

  const client = (async (route: Route, input: object) => {
    const handler = handlers[route] as ((input: unknown) => unknown) | undefined;
    if (!handler) throw new OverruleError(403, "wrong_role", "Nothing can be stored with `lessons` and no server.");
    // Through JSON, as over HTTP, so that a date is a string.
    const { data, error } = routes[route].input.safeParse(JSON.parse(JSON.stringify(input)));
    if (error) throw new OverruleError(422, "invalid_input", describeIssues(error));
    return handler(data);
  }) as Client;

  function followRenames({ name, renamed }: KindSpec) {
    kinds = kinds.map((kind) => {
      const spec = kind.spec.name === name ? withRenames(kind.spec, renamed) : kind.spec;
      return spec === kind.spec ? kind : prepare(set, spec);
    });
  }
  return Object.assign(client, { followRenames });
}

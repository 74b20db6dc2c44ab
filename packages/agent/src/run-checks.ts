import { type Action, type Case, type CheckResult, type Intent, type Kind, minimizeAction } from "@overrule/core";
import { identical, type Proposal } from "@overrule/events";
import { checkFor, intentOf, reportStop } from "./check.ts";
import { enforcementOf } from "./levels.ts";
import { caseKey, type Link, readCase } from "./link.ts";
import { firstAttemptsOf } from "./retry/first-attempts.ts";

interface Run {
  /** The case that the host loaded for the run. */
  caseId?: string;
  loadCase(caseId: string): Promise<Case | null | undefined>;
}

/** A whole tool call. `args` is text where it is not JSON. */
export interface Call {
  id: string;
  name: string;
  args: unknown;
}

/** A gate objected to a call that the agent had already run. */
export function tooLate(link: Link, name: string, check: CheckResult, wrapper: string): CheckResult {
  const problem = new Error(`The agent ran ${name} itself. Wrap that tool's handler in \`${wrapper}\`.`);
  link.onFailure("A gate could not stop a call", problem);
  return { ...check, outcome: "flagged", text: "" };
}

export type RunChecks = ReturnType<typeof createRunChecks>;

/** Checks each of a run's proposals once, against the case that it is about. */
export function createRunChecks(link: Link, kind: Kind, { caseId: runsCase, loadCase }: Run) {
  const enforcement = enforcementOf(link, kind);
  /**
   * Checks of calls that have not yet been matched to a proposal. Models reuse ids, so each is used
   * only once.
   */
  const settled = new Set<{ id: string; caseId?: string; proposed?: Action; check?: CheckResult }>();

  /** A proposal that names no case is about the run's, or the only one that was looked up. */
  async function caseOf(caseId = runsCase) {
    if (caseId === undefined) {
      const loaded = [...link.recalled].filter(([key, known]) => key === caseKey(kind.name, known.caseId));
      return loaded.length === 1 ? loaded[0]?.[1] : undefined;
    }
    const key = caseKey(kind.name, caseId);
    const loaded = link.recalled.has(key) ? undefined : await loadCase(caseId);
    // The host's loader may ignore the id, and give the run's own case again.
    if (loaded && String(loaded.id) === caseId) link.recalled.set(key, await readCase(link, kind, loaded));
    return link.recalled.get(key);
  }

  /** A proposal is checked for a retry, by the gate and for its trace, with one request. */
  const asked: { about: unknown; question: string; answer: Promise<CheckResult | undefined> }[] = [];

  async function check(caseId: string | undefined, { proposed, tools = [] }: Intent) {
    const about = await caseOf(caseId);
    const first = firstAttemptsOf(link, kind).get(about?.caseId)?.attempt;
    const question = JSON.stringify([proposed, tools, first]);
    const known = asked.find((each) => each.about === about && each.question === question);
    const answer =
      known?.answer ?? checkFor(link, kind, about, { proposed, tools: tools.length > 0 ? tools : undefined });
    if (!known) asked.push({ about, question, answer });
    return { caseId: about?.caseId ?? caseId, check: await answer };
  }

  return {
    enforcement,
    runsCase,
    caseOf,

    /**
     * Checks a call that a gate may stop. `settle` records the final result, for the trace and the
     * host.
     */
    async call({ id, name, args }: Call) {
      const reading = name === kind.tool ? intentOf(kind, args) : undefined;
      if (name === kind.tool && !reading) return undefined;
      const intent = reading ? { proposed: reading.proposed } : { tools: [name] };
      const { caseId, check: found } = await check(reading?.caseId, intent);
      const entry = { id, caseId: reading?.caseId, proposed: minimizeAction(kind.spec, reading?.proposed) };
      async function settle(check: CheckResult) {
        settled.add(Object.assign(entry, { check }));
        if (check.outcome === "stopped")
          await reportStop(link, kind, { caseId, proposed: reading?.proposed, tool: name, checked: check });
      }
      return { check: found, caseId, settle };
    },

    /** Checks a proposal that the gate did not intercept. */
    async proposal({ source, caseId, proposed, steps }: Pick<Proposal, "source" | "caseId" | "proposed" | "steps">) {
      const entry = [...settled].find(
        (each) => each.id === source && (each.caseId ?? caseId) === caseId && identical(each.proposed, proposed),
      );
      if (entry) settled.delete(entry);
      const known = entry?.check;
      if ((known && known.outcome !== "clear") || (await enforcement).level === "advise") return known;
      const tools = steps.flatMap(({ type, name }) => (type === "tool" && name) || []);
      if (known && tools.length === 0) return known;
      const found = await check(caseId, { proposed, tools });
      if (found.check?.outcome !== "stopped") return found.check;
      // The call has gone through, so it is too late to stop it.
      if (known) return found.check.objections[0]?.lesson ? { ...found.check, outcome: "flagged" as const } : known;
      await reportStop(link, kind, { caseId: found.caseId, proposed, checked: found.check });
      return found.check;
    },

    tooLate: (name: string, check: CheckResult) => tooLate(link, name, check, "withCheck"),
  };
}

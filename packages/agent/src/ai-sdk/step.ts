import { argumentsIn, type Case, type CheckResult, type Kind, nameSchema, type Step } from "@overrule/core";
import { halfOf, latestRequest, proposalInCall } from "@overrule/events";
import { plainId } from "@overrule/language";
import { prepareAdapters } from "../adapters/apply.ts";
import type { ModelServerOptions } from "../adapters/model-server.ts";
import { askLevels, mayBeGated } from "../levels.ts";
import type { Link } from "../link.ts";
import { recallForPrompt } from "../recall-for-prompt.ts";
import { kindRetrier } from "../retry/for-kind.ts";
import type { RetryOption } from "../retry/retry.ts";
import { createRunChecks } from "../run-checks.ts";
import { storeProposal } from "../store-retry.ts";
import { reporting } from "../unreadable.ts";
import type { PlacementOption } from "./place-lessons.ts";
import type { ModelInfo, ModelParams, ToolCall } from "./protocol.ts";

export interface ModelMiddlewareOptions extends RetryOption, PlacementOption {
  kind: Kind;
  /**
   * Loads the case that the model is asked about. It is called again with `caseId` if a proposal is
   * about another case. If you omit it, wrap the lookup tool in `withLessons`.
   */
  case?: (params: ModelParams, caseId?: string) => Case | null | undefined | Promise<Case | null | undefined>;
  /** How many tokens the lessons may take. Defaults to 1,000. */
  budget?: number;
  /**
   * Set this if the kind's tool only asks a person. A stopped call is then kept, and marked as
   * stopped.
   */
  humanInTheLoop?: boolean;
  /** The llama.cpp or vLLM server that runs the model. With it, a case's approved LoRA adapter is applied. */
  adapters?: ModelServerOptions;
}

/** A call's entry in the step's `providerMetadata.overrule.calls`. */
export type Report = { toolCallId: string; traceId?: string; checked?: CheckResult };

const MAX_TOOLS = 100;

/** The tools that the model has called since the last user message. */
function toolsOf({ prompt }: ModelParams, kind: Kind): Step[] {
  const turn = prompt.slice(prompt.findLastIndex(({ role }) => role === "user") + 1);
  const parts = turn.flatMap((message) => (message.role === "assistant" ? message.content : []));
  const calls = parts.flatMap((part) => (part.type === "tool-call" && part.toolName !== kind.tool ? part : []));
  return calls.slice(-MAX_TOOLS).map(({ toolCallId, toolName }, index) => ({
    // Models reuse call ids.
    id: `${plainId(toolCallId)}~${index}`,
    by: "agent",
    type: "tool",
    name: nameSchema.safeParse(toolName).data,
    status: "called",
  }));
}

/**
 * The text that replaces a stopped call. The person reads it, and so does the model on its next
 * turn.
 */
export const notice = (tool: string, { objections }: CheckResult) =>
  [
    `\n\nStopped: ${tool} was not carried out, and a person must decide.`,
    ...objections.map(({ lesson, why }) => (lesson ? `Lesson ${lesson.id}: ${lesson.title}. ${why}` : why)),
  ].join("\n");

export type ModelStep = Awaited<ReturnType<typeof beginStep>>;

/**
 * Prepares one model call: recalls its lessons, and checks and stores the tool calls in its
 * response.
 */
export async function beginStep(link: Link, options: ModelMiddlewareOptions, params: ModelParams, model: ModelInfo) {
  const { kind, budget, humanInTheLoop } = options;
  link.watched.add(kind.name);
  askLevels(link);
  async function loadCase(caseId?: string) {
    try {
      return await options.case?.(params, caseId);
    } catch (error) {
      link.onFailure("The case could not be loaded, so the agent runs without lessons", error);
    }
  }
  const [found, adapters] = await Promise.all([
    loadCase(),
    options.adapters && prepareAdapters(link, options.adapters, params, model),
  ]);
  link.baseModel = adapters?.baseModel;
  const { note, text } = await recallForPrompt(link, kind, found, latestRequest(params.prompt), budget);
  link.inPrompt.set(kind.name, note);
  const checks = createRunChecks(link, kind, { caseId: found ? String(found.id) : undefined, loadCase });
  const reports: Promise<Report>[] = [];

  const isGated = async (tool: string) => mayBeGated(await checks.enforcement, kind, tool);

  async function store({ toolCallId, input }: ToolCall, check?: CheckResult): Promise<Report> {
    const reading = await reporting(link, (report) => proposalInCall(kind, input, report));
    if (!reading) return { toolCallId, checked: check };
    const { note: recall, ...about } = (await checks.caseOf(reading.caseId)) ?? {};
    const step: Step = { id: plainId(toolCallId), by: "agent", type: "proposal", name: reading.proposed.decision };
    // Without the case, the names to redact are unknown, so the rationale is dropped.
    const rationale = "facts" in about ? reading.rationale : undefined;
    const steps = [...toolsOf(params, kind), step];
    const proposal = { ...reading, id: crypto.randomUUID(), source: toolCallId, kind: kind.name, steps };
    const checked = await checks.proposal(proposal);
    if (reading.partial) return { toolCallId, checked };
    const traces = [{ ...halfOf({ ...proposal, rationale, recall }), ...about, checked }];
    const stored = await storeProposal(link, traces);
    return { toolCallId, traceId: stored ? proposal.id : undefined, checked };
  }

  return {
    lessons: text,
    ...(adapters && { delivery: await adapters.deliver(kind, note ?? { text }) }),
    lessonsIn: options.lessonsIn,
    isUnderAgUi: !!link.isUnderAgUi,
    acts: (tool: string) => tool === kind.tool,
    isGated,
    retrier: options.retry === false || link.isReplay ? undefined : kindRetrier(link, kind, checks),

    /**
     * Returns the replacement text if the call is stopped. It waits for the check only if a gate
     * may apply.
     */
    async stop(call: ToolCall) {
      const { toolCallId, toolName: name, input, providerExecuted } = call;
      const checking = (await isGated(name)) && (await checks.call({ id: toolCallId, name, args: argumentsIn(input) }));
      let check = checking ? checking.check : undefined;
      if (check?.outcome === "stopped" && providerExecuted) check = checks.tooLate(name, check);
      if (checking && check) await checking.settle(check);
      const unread = (error: unknown) => {
        link.onFailure("A proposal could not be read", error);
        return { toolCallId, checked: check };
      };
      if (name === kind.tool) reports.push(store(call, check).catch(unread));
      else if (check) reports.push(Promise.resolve({ toolCallId, checked: check }));
      const asksAPerson = humanInTheLoop && name === kind.tool;
      return check?.outcome === "stopped" && !asksAPerson ? notice(name, check) : undefined;
    },

    reports: () => Promise.all(reports),
  };
}

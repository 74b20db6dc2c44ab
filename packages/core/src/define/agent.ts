import { NO_CALL } from "../agent/calls.ts";
import type { Languages } from "../kind/languages.ts";
import type { Renamed } from "../kind/renamed.ts";
import { type KindSpec, kindSpecSchema } from "../kind/spec.ts";
import { describeIssues } from "../problem.ts";

export interface AgentDeclaration {
  /** Traces and lessons are stored under it. */
  name: string;
  /** The tools that change something. Any tool that a person is asked about, or corrects, is added by itself. */
  acting?: readonly string[];
  /** How long a person may undo a call that the agent ran itself. After that it counts as accepted. Defaults to a day. */
  undoMinutes?: number;
  /** The written policy, shown to reviewers. */
  policy?: string;
  /** A lesson of a high-impact agent needs a qualified reviewer who is not the only source of its evidence. */
  impact?: "normal" | "high";
  /** A lesson that nobody has confirmed for this many days leaves recall until it is renewed. Defaults to 30. */
  staleAfterDays?: number;
  /** A trace is deleted this many days after it was received. Defaults to 730. */
  retentionDays?: number;
  /** Words that no stored field and no lesson may use, beyond the built-in protected traits. */
  protected?: readonly string[];
  /** More words for a built-in language, or a whole new one: `{ es: { oneOff: ["de chiripa"] } }`. */
  languages?: Languages;
  /** Old names and their new ones, which the history and lessons then follow: `{ tools: { refund: "issue_refund" } }`. */
  renamed?: Renamed;
}

export interface Agent {
  name: string;
  /** Only what was declared. The runtime adds the fields and tools that it discovers. */
  spec: KindSpec;
}

/** `defineAgent` without its validation, for a browser's production bundle. The server validates the same agent. */
export function compileAgent({ acting = [], undoMinutes, protected: words = [], ...rest }: AgentDeclaration): Agent {
  const { name, policy, impact = "normal", staleAfterDays, retentionDays } = rest;
  return {
    name,
    spec: {
      format: 1,
      name,
      agent: { acting: [...acting], undoMinutes, tools: [] },
      facts: [],
      decisions: [...new Set([NO_CALL, ...acting])],
      openDecisions: true,
      parameters: [],
      state: [],
      steps: [],
      limits: [],
      protected: [...words],
      policy,
      impact,
      staleAfterDays,
      retentionDays,
    },
  };
}

/** Declares an agent by its name. Its decisions are its tool calls, and its facts are discovered. */
export function defineAgent(declaration: AgentDeclaration): Agent {
  const { languages, renamed } = declaration;
  const spec = kindSpecSchema.safeParse({ ...compileAgent(declaration).spec, languages, renamed });
  if (!spec.success) throw new Error(`The agent "${declaration.name}" is not valid. ${describeIssues(spec.error)}`);
  return { name: spec.data.name, spec: spec.data };
}

export const isAgent = (declared: { spec: KindSpec }): declared is Agent => declared.spec.agent !== undefined;

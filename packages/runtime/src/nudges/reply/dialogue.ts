import type { Context } from "../../context.ts";
import type { NudgeRow } from "../links.ts";
import type { SubscriptionRow } from "../subscriptions.ts";
import type { Markup } from "./page.ts";

/** A link that is good, with the context of the person that it was sent to. */
export interface Opened {
  context: Context;
  nudge: NudgeRow;
  subscription: SubscriptionRow;
}

export type Given = Record<string, string | undefined>;

/** One type of question. Both halves throw where it no longer stands. */
export interface Dialogue {
  /** Changes nothing. Without `fields`, it cannot be answered here. */
  ask(opened: Opened): Promise<{ title: string; body: Markup; fields?: Markup }>;
  /** Gives what was done. A refusal that names a field can be mended on the same page. */
  answer(opened: Opened, given: Given): Promise<string>;
  /** The same words, if this very answer by this person stands already, as after a double tap. Changes nothing. */
  repeated?(opened: Opened, given: Given): Promise<string | undefined>;
}

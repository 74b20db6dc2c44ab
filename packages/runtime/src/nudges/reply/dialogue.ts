import type { Context } from "../../context.ts";
import type { NudgeRow } from "../links.ts";
import type { SubscriptionRow } from "../subscriptions.ts";
import type { Markup } from "./page.ts";

/** A valid reply link, with its recipient's context. */
export interface Opened {
  context: Context;
  nudge: NudgeRow;
  subscription: SubscriptionRow;
}

export type Given = Record<string, string | undefined>;

/** Handles one type of question. `ask` and `answer` throw if the question no longer applies. */
export interface Dialogue {
  /** Read-only. A result without `fields` cannot be answered on this page. */
  ask(opened: Opened): Promise<{ title: string; body: Markup; fields?: Markup }>;
  /**
   * Returns a confirmation message. An error that names a field is shown on the form, to be
   * corrected.
   */
  answer(opened: Opened, given: Given): Promise<string>;
  /**
   * Returns the confirmation again if this person already gave this answer, as after a double tap.
   * Read-only.
   */
  repeated?(opened: Opened, given: Given): Promise<string | undefined>;
}

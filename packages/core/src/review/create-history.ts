import { forms } from "../forms/index.ts";
import { History } from "../history/history.ts";
import type { KindSpec } from "../kind/spec.ts";
import { formOf } from "../lesson/lesson.ts";

/** An empty history on which lessons of every form can be replayed. */
export const createHistory = (kind: KindSpec) =>
  new History(kind, (history, lesson) => forms[formOf(lesson)].lookup?.decisionsIn(history, lesson));

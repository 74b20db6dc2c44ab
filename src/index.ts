export { type Client, createClient } from "@overrule/client";
export {
  type Action,
  type Case,
  type Check,
  defineKind,
  editable,
  type Identity,
  judged,
  type Kind,
  type Lesson,
  OverruleError,
  type Recall,
  type Trace,
  type TraceInput,
} from "@overrule/core";

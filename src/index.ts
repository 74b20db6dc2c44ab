export { type Client as OverruleClient, createClient } from "@overrule/client";
export {
  type Action,
  type Agent,
  type Case,
  type CheckResult,
  defineAgent,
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

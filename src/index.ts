export { type Client, createClient } from "@overrule/client";
export {
  type Action,
  type Case,
  type Check,
  defineKind,
  type Identity,
  type Kind,
  type Lesson,
  OverruleError,
  type Recall,
  type Trace,
  type TraceInput,
} from "@overrule/core";

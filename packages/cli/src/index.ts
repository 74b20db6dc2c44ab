export type { Notifier, NudgeMessage } from "@overrule/core";
export { createOverrule, type Overrule, type OverruleOptions, toNextHandlers } from "./host/create-overrule.ts";
export { notifiers } from "./nudges/notifiers.ts";

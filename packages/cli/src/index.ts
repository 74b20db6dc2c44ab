export type { Notifier, NudgeMessage } from "@overrule/core";
export { createOverrule, toNextHandlers } from "./host/create-overrule.ts";
export type { Overrule, OverruleOptions } from "./host/overrule.ts";
export { notifiers } from "./nudges/notifiers.ts";

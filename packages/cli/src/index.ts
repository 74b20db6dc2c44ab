export { createOverrule, type Overrule, type OverruleOptions, toNextHandlers } from "./host/create-overrule.ts";

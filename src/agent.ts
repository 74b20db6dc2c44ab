export { type ConnectOptions, connectOverrule, type Stop } from "@overrule/agent";

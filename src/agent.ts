import { type ConnectedOverrule, type ConnectOptions, connectOverrule as connect } from "@overrule/agent";

export type { AgentRecall, ConnectedOverrule, ConnectOptions, StoppedCall } from "@overrule/agent";

/** The runtime's redaction without its database, loaded only where a text is judged. */
const redact = async (text: string, names?: readonly string[]) =>
  (await import("../packages/runtime/src/traces/redact/redact.ts")).redact(text, names);

/** The agent's side in a process that has no database, against a runtime elsewhere. */
export const connectOverrule = (options: ConnectOptions): ConnectedOverrule => connect(options, redact);

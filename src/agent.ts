export {
  type AgentRecall,
  type ConnectedOverrule,
  type ConnectOptions,
  connectOverrule,
  type StoppedCall,
  toSseResponse,
} from "@overrule/agent";

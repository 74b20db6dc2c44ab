export {
  type AgentRecall,
  type ConnectedOverrule,
  type ConnectOptions,
  connectOverrule,
  type StoppedCall,
} from "@overrule/agent";

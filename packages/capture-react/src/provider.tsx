import { createClient } from "@overrule/client";
import type { Kind } from "@overrule/core";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";
import { createRecorder, type Recorder } from "./recorder/recorder.ts";
import { type Agents, watch } from "./recorder/watch.ts";

const RecorderContext = createContext<Recorder | null>(null);

interface Props {
  /** Where the runtime is mounted. */
  endpoint: string;
  kinds: Kind[];
  /** An AG-UI agent, or `useCopilotKit().copilotkit` for all of CopilotKit's. */
  agents?: Agents;
  /** Capture never throws into the page. Its failures come here, or else go to the console. */
  onError?: (error: unknown) => void;
  children: ReactNode;
}

/** `endpoint`, `kinds` and `onError` are read once. Give it a `key` that changes with the signed-in person. */
export function CaptureProvider({ endpoint, kinds, agents, onError = console.warn, children }: Props) {
  const [recorder] = useState(() => createRecorder(createClient({ url: endpoint }), kinds, onError));
  useEffect(() => void recorder.loadConsent(), [recorder]);
  useEffect(() => agents && watch(agents, recorder.read), [agents, recorder]);
  return <RecorderContext value={recorder}>{children}</RecorderContext>;
}

export function useRecorder() {
  const recorder = useContext(RecorderContext);
  if (!recorder) throw new Error("Overrule's hooks and components must be inside a <CaptureProvider>.");
  return recorder;
}

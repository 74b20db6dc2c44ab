import {
  createContext,
  type ReactNode,
  useContext,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
} from "react";
import type { CaptureStrings } from "./components/strings.ts";
import { createRecorder, type Recorder, type RecorderOptions } from "./recorder/recorder.ts";
import type { Agents } from "./recorder/watch.ts";

const RecorderContext = createContext<Recorder | undefined>(undefined);
export const StringsContext = createContext<Partial<CaptureStrings> | undefined>(undefined);
export const AgentsContext = createContext<Agents | undefined>(undefined);

interface Props extends RecorderOptions {
  /** The signed-in person, by the id that the server's `identify` gives as `person`. */
  person: string;
  /** Needed only where one person's id is used in several tenants. */
  tenant?: string;
  /** One AG-UI agent, several, or `useCopilotKit().copilotkit` for all of CopilotKit's. */
  agents?: Agents;
  /** Replaces any of the components' words. */
  strings?: Partial<CaptureStrings>;
  children?: ReactNode;
}

/** Captures the decisions made below it. `kinds` is read once for each person. */
export function CaptureProvider({ endpoint, person, tenant, agents, strings, children, ...rest }: Props) {
  const latest = useRef(rest);
  useLayoutEffect(() => {
    latest.current = rest;
  });
  const recorder = useMemo(
    () =>
      createRecorder({
        endpoint,
        person,
        tenant,
        kinds: latest.current.kinds,
        fetch: (url, init) => (latest.current.fetch ?? fetch)(url, init),
        onError: (error) => (latest.current.onError ?? console.warn)(error),
      }),
    [endpoint, person, tenant],
  );
  // Layout effects, because a run keeps the subscribers that it began with, and a child may begin one in its effect.
  useLayoutEffect(() => recorder.uploader.start(), [recorder]);
  useLayoutEffect(() => agents && recorder.watch(agents), [agents, recorder]);
  return (
    <RecorderContext value={recorder}>
      <AgentsContext value={agents}>
        <StringsContext value={strings}>{children}</StringsContext>
      </AgentsContext>
    </RecorderContext>
  );
}

export function useRecorder() {
  const recorder = useContext(RecorderContext);
  if (!recorder) throw new Error("Use Overrule inside a <CaptureProvider>.");
  return recorder;
}

/** Renders again only when what `select` returns has changed. `onServer` is the value for server-side rendering, where that is not undefined. */
export function useRecorded<Value>(select: (recorder: Recorder) => Value, onServer?: Value) {
  const recorder = useRecorder();
  return useSyncExternalStore(
    recorder.subscribe,
    () => select(recorder),
    () => onServer as Value,
  );
}

import type { RouteInput, RouteOutput } from "@overrule/client";
import { withTimeout } from "../delivery/drain.ts";
import { createSerialQueue } from "../delivery/serial-queue.ts";
import type { Recorder } from "../recorder/recorder.ts";

const FIRST_POLL_MS = 2000;
const MAX_POLL_MS = 60_000;

export const NO_INSTRUCTIONS: RouteOutput<"GET /v1/instructions/mine"> = { mayTeach: false, instructions: [] };

/** The person's instructions, shared by every reply on the page. It polls while a taught one is undecided. */
function createInstructionStore({ client, signedIn }: Recorder) {
  const listeners = new Set<() => void>();
  /** One request at a time, so that a stale list cannot hide what was just taught. */
  const enqueue = createSerialQueue();
  let state = NO_INSTRUCTIONS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delay = FIRST_POLL_MS;

  function update(next: typeof state, hasFailed = false) {
    state = next;
    for (const listener of listeners) listener();
    clearTimeout(timer);
    const isOpen = state.instructions.some(({ taught, status }) => taught && ["waiting", "proposed"].includes(status));
    if ((isOpen || hasFailed) && listeners.size > 0) timer = setTimeout(refresh, delay);
    delay = Math.min(delay * 1.5, MAX_POLL_MS);
  }

  const refresh = () =>
    enqueue(() => client("GET /v1/instructions/mine", signedIn, withTimeout()).then(update, () => update(state, true)));

  return {
    state: () => state,

    subscribe(listener: () => void) {
      if (listeners.add(listener).size === 1) {
        addEventListener("focus", refresh);
        void refresh();
      }
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        removeEventListener("focus", refresh);
        clearTimeout(timer);
      };
    },

    teach: (input: RouteInput<"POST /v1/instructions">) =>
      enqueue(async () => {
        const { instruction } = await client("POST /v1/instructions", { ...input, ...signedIn }, withTimeout());
        if (!instruction) throw new Error("Nothing was stored, because the person or the case's subject was erased.");
        delay = FIRST_POLL_MS;
        update({
          ...state,
          instructions: [instruction, ...state.instructions.filter(({ id }) => id !== instruction.id)],
        });
        return instruction;
      }),
  };
}

const stores = new WeakMap<Recorder, ReturnType<typeof createInstructionStore>>();

export function instructionStoreOf(recorder: Recorder) {
  const store = stores.get(recorder) ?? createInstructionStore(recorder);
  stores.set(recorder, store);
  return store;
}

import { asObject } from "@overrule/core";
import type { PauseWatcher } from "../calls/wrap-handler.ts";

interface Scratchpad {
  /** The index of the task's last `interrupt()`. */
  interruptCounter: number;
  /** The answers that those have returned. */
  resume: unknown[];
}

/** How many handlers have started in each task, and how many of them are running. */
const handlers = new WeakMap<Scratchpad, { started: number; running: number }>();

const AMONG_OTHERS = "Tools ran in parallel in one task of the graph, so it is unknown which of them asked.";

/** Notices a tool that calls LangGraph's `interrupt()` itself: that throws at first, and returns the answer on resume. */
export const watchInterrupts: PauseWatcher = (context) => {
  const pad = asObject(asObject(context)?.configurable)?.__pregel_scratchpad as Scratchpad | undefined;
  if (!pad || !Array.isArray(pad.resume)) return undefined;
  const count = handlers.get(pad) ?? { started: 0, running: 0 };
  handlers.set(pad, count);
  const [asked, place, wasAlone] = [pad.interruptCounter, ++count.started, count.running++ === 0];
  return {
    context,
    outcome(error) {
      count.running--;
      if (asObject(error)?.name === "GraphInterrupt") return "paused";
      if (pad.interruptCounter === asked || pad.interruptCounter >= pad.resume.length) return undefined;
      const isOwn = wasAlone && count.started === place;
      return isOwn ? { answer: pad.resume[pad.interruptCounter] } : { problem: AMONG_OTHERS };
    },
  };
};

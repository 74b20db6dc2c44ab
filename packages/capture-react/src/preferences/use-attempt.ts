import { OverruleError } from "@overrule/core";
import { useRef, useState } from "react";
import { useAllStrings } from "./strings.ts";

/** Runs one task at a time, and keeps the last failure's message. */
export function useAttempt() {
  const strings = useAllStrings();
  const busy = useRef(false);
  const [problem, setProblem] = useState<string>();
  async function attempt(work: () => Promise<unknown>) {
    if (busy.current) return;
    busy.current = true;
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      setProblem(OverruleError.is(error) && error.status < 500 ? strings.refusal(error) : strings.failed);
    }
    busy.current = false;
  }
  return { problem, attempt };
}

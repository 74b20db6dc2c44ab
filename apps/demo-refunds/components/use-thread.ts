import { useEffect, useState } from "react";
import { inSession } from "./tab.ts";

/** The id of a conversation. While `isKept`, a reload returns to it, and so to the proposal that waits there. */
export function useThread(name: string, isKept: boolean) {
  const key = `demo-thread:${name}`;
  const [threadId] = useState(() => inSession((storage) => storage.getItem(key)) ?? crypto.randomUUID());
  useEffect(() => {
    if (isKept) inSession((storage) => storage.setItem(key, threadId));
    // A reload runs no clean-up.
    return () => void inSession((storage) => storage.removeItem(key));
  }, [key, threadId, isKept]);
  return threadId;
}

import { useEffect, useMemo, useRef, useState } from "react";
import { withTimeout } from "../delivery/drain.ts";
import { createStoredConsent } from "../delivery/stored-consent.ts";
import type { ConsentStatus } from "../delivery/uploader.ts";
import { useCapturing } from "../hooks/use-capturing.ts";
import { useRecorder } from "../provider.tsx";

/**
 * The separate consent to capture of the chat messages in which the person corrects the agent. Its status is
 * `unavailable` unless they are staff and their decisions are captured. `give` and `withdraw` reject if they fail.
 */
export function useChatConsent() {
  const { client, signedIn, uploader } = useRecorder();
  const isCapturing = useCapturing();
  const [, setChanges] = useState(0);
  const stored = useMemo(
    () => createStoredConsent(`${uploader.owner}:chat`, () => setChanges((count) => count + 1)),
    [uploader],
  );
  const [known, setKnown] = useState<{ of: typeof signedIn; status: ConsentStatus }>();
  const latest = useRef(0);

  /** Reads the consent, or changes it. An answer is ignored once a later request has been made. */
  async function exchange(granted?: boolean) {
    const request = ++latest.current;
    const { chat } = await (granted === undefined
      ? client("GET /v1/consent", signedIn, withTimeout())
      : client("POST /v1/consent", { ...signedIn, granted, chat: true }, withTimeout()));
    if (granted !== undefined) stored.set({ declined: !granted });
    else if (request !== latest.current) return;
    const status = !chat
      ? "unavailable"
      : !chat.capturing
        ? "not-given"
        : chat.basis === "consent"
          ? "given"
          : "not-needed";
    latest.current++;
    setKnown({ of: signedIn, status });
  }

  const { declined } = stored.get();
  useEffect(() => stored.subscribe(), [stored]);
  // `declined` also changes when they answer in another tab.
  useEffect(() => {
    if (!isCapturing) return setKnown(undefined);
    const read = () => void exchange().catch(() => {});
    read();
    addEventListener("focus", read);
    addEventListener("online", read);
    return () => {
      removeEventListener("focus", read);
      removeEventListener("online", read);
    };
  }, [stored, isCapturing, declined]);

  const status: ConsentStatus = !isCapturing ? "unavailable" : known?.of === signedIn ? known.status : "loading";
  return {
    status,
    /** They declined or withdrew, in this browser. */
    declined: declined ?? false,
    give: () => exchange(true),
    decline: () => stored.set({ declined: true }),
    withdraw: () => exchange(false),
  };
}

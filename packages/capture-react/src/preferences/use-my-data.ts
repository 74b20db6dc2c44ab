import type { Preference, RouteOutput } from "@overrule/client";
import { exportMe } from "@overrule/client";
import type { Habit, VersionRef } from "@overrule/core";
import { useEffect, useState } from "react";
import { useRecorded, useRecorder } from "../provider.tsx";

/** What is held on the signed-in person, and the calls that change it. Each rejects if the runtime refuses. */
export function useMyData() {
  const { client, signedIn, uploader } = useRecorder();
  const consent = useRecorded(() => uploader.delivery().consent, "loading");
  const [read, setRead] = useState<{ of: typeof signedIn; held: RouteOutput<"GET /v1/me"> | "failed" }>();
  const reload = async () =>
    setRead({ of: signedIn, held: await client("GET /v1/me", signedIn).catch(() => "failed" as const) });
  // Consent is among what is held, so a change to it is read too.
  useEffect(() => void reload(), [signedIn, consent]);

  const seen = ({ id, version }: VersionRef) => ({ ...signedIn, id, version });
  return {
    /** Undefined while it loads. */
    held: read?.of === signedIn ? read.held : undefined,
    reload,
    confirm: (one: Preference) => client("POST /v1/me/preferences/{id}/confirm", seen(one)).finally(reload),
    decline: (one: Preference) => client("POST /v1/me/preferences/{id}/decline", seen(one)).finally(reload),
    edit: (one: Preference, habit: Habit) =>
      client("POST /v1/me/preferences/{id}/edit", { ...seen(one), habit }).finally(reload),
    unmute: (one: VersionRef) => client("POST /v1/lessons/{id}/versions/{version}/unmute", seen(one)).finally(reload),
    exportAll: () => exportMe(client, signedIn),
    async eraseAll() {
      await client("POST /v1/me/erase", signedIn);
      // This browser holds some of it too: the traces that wait to be sent.
      await uploader.withdraw();
      await reload();
    },
  };
}

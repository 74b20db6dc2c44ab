import { OverruleError } from "@overrule/core";
import { useCallback, useEffect, useState } from "react";

const REFRESH_MS = 3000;

export interface Session {
  name: string;
  tenant: string;
}

/** Paths are relative, so that a proxy may serve the page below a path of its own. */
async function call(path: string, body?: object) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  const { code = "unreachable", message = "Overrule does not answer. Check that it is running." } = answer?.error ?? {};
  throw new OverruleError(response?.status ?? 502, code, message);
}

/** The current session, or undefined while loading. It polls, since a key can be revoked. */
export function useSession() {
  const [state, setState] = useState<{ session?: Session | null; hasEnded?: boolean; failure?: string }>({});

  const refresh = useCallback(async () => {
    try {
      const { session } = await call("session");
      setState((last) => ({ session, hasEnded: !session && (last.hasEnded || Boolean(last.session)) }));
      return session;
    } catch (error) {
      setState((last) => ({ ...last, failure: (error as Error).message }));
    }
  }, []);

  useEffect(() => {
    void refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [refresh]);

  return {
    ...state,
    async signIn(key: string, name?: string) {
      await call("sign-in", { key, name });
      if ((await refresh()) === null) throw new Error("Your browser did not keep the cookie. Allow cookies here.");
    },
    signOut: () =>
      call("sign-out", {}).then(
        () => setState({ session: null }),
        (error) => setState((last) => ({ ...last, failure: `You are still signed in. ${error.message}` })),
      ),
  };
}

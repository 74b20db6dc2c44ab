import { Console } from "@overrule/console";
import { DEFAULT_TENANT } from "@overrule/core";
import { useSession } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

/** All that `overrule serve` shows in a browser. */
export function Page() {
  const { session, hasEnded, failure, signIn, signOut } = useSession();
  if (session === undefined && !failure) return null;
  if (!session) {
    const ended = "Your session has ended, or its key was revoked. Sign in again.";
    return <SignIn onSignIn={signIn} notice={failure ?? (hasEnded ? ended : undefined)} />;
  }
  return (
    <>
      <header className="page-bar">
        <img src="icon.svg" alt="" width={20} height={20} />
        <h1>Overrule</h1>
        {session.tenant !== DEFAULT_TENANT && <span className="ovr-eyebrow">{session.tenant}</span>}
        {failure && <span role="alert">{failure}</span>}
        <span className="page-person">{session.name}</span>
        <button type="button" className="ovr-button" onClick={signOut}>
          Sign out
        </button>
      </header>
      <main className="page-console">
        <Console endpoint="." />
      </main>
    </>
  );
}

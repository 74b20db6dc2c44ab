import { messageOf, OverruleError } from "@overrule/core";
import { type FormEvent, useState } from "react";

interface Props {
  onSignIn(key: string, name?: string): Promise<void>;
  notice?: string;
}

const focus = (input: HTMLInputElement | null) => input?.focus();

export function SignIn({ onSignIn, notice }: Props) {
  const [key, setKey] = useState("");
  /** Requested only if the key turns out to have no owner. */
  const [name, setName] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  async function submit(event: FormEvent) {
    event.preventDefault();
    setBusy(true);
    setProblem(undefined);
    try {
      await onSignIn(key, name?.trim() || undefined);
    } catch (error) {
      if (OverruleError.is(error) && error.code === "no_person" && name === undefined) setName("");
      else setProblem(messageOf(error));
    }
    setBusy(false);
  }

  return (
    <main className="page-sign-in">
      <form onSubmit={submit}>
        <img src="icon.svg" alt="" width={32} height={32} />
        <h1>Sign in to Overrule</h1>
        {notice && <p role="status">{notice}</p>}
        <label>
          Key
          <input
            ref={focus}
            className="ovr-input"
            type="password"
            autoComplete="current-password"
            placeholder="ovr_…"
            required
            value={key}
            onChange={(event) => {
              setKey(event.target.value);
              setName(undefined);
            }}
          />
        </label>
        {name !== undefined && (
          <label>
            Your name
            <input
              ref={focus}
              className="ovr-input"
              autoComplete="name"
              required
              maxLength={256}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <span className="ovr-eyebrow">
              This key stands for nobody. What you approve goes on record under this name.
            </span>
          </label>
        )}
        {problem && <p role="alert">{problem}</p>}
        <button type="submit" className="ovr-button" data-primary disabled={isBusy}>
          Sign in
        </button>
        <p className="page-help">
          No key yet? Whoever runs this server makes one, in the folder where it runs:
          <code>overrule keys create --role reviewer --person "Your Name"</code>
        </p>
      </form>
    </main>
  );
}

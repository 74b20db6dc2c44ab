import { counted, type Flag } from "@overrule/core";
import { useChange, useRoute } from "../api.tsx";
import { Loaded } from "../loaded.tsx";
import { Pairs } from "../traces/pairs.tsx";

const TYPES = {
  blocked: {
    name: "Blocked",
    tone: "bad",
    next: "No lesson is made from these decisions. Check whether they should have been made.",
  },
  disagreement: {
    name: "Disagreement",
    tone: "warn",
    next: "No lesson on these cases can pass until the people involved agree on one way.",
  },
  ambiguous: {
    name: "Unexplained",
    tone: undefined,
    next: "A lesson may follow once more such corrections come, or once the fact behind them is declared.",
  },
  undeclared: {
    name: "Missing fact",
    tone: "warn",
    next: "A lesson can read only declared facts. Once this one is declared and backfilled, the lesson follows and this goes.",
  },
};

export function FlagBadges({ flag }: { flag: Flag }) {
  return (
    <span className="ovr-actions">
      <span className="ovr-eyebrow">
        {flag.kind} · {counted(flag.count, "decision")}
      </span>
      <span className="ovr-badge" data-tone={TYPES[flag.type].tone}>
        {TYPES[flag.type].name}
      </span>
    </span>
  );
}

export function FlagPage({ id }: { id: string }) {
  const dismiss = useChange("POST /v1/flags/{id}/dismiss");
  return (
    <Loaded query={useRoute("GET /v1/flags/{id}", { id })}>
      {({ flag, kind, traces }) => (
        <article className="ovr-page" aria-label={TYPES[flag.type].name}>
          <header>
            <FlagBadges flag={flag} />
            <h2>{flag.message}</h2>
          </header>
          <section className="ovr-review" aria-label="Decide">
            <p>{TYPES[flag.type].next}</p>
            <button
              type="button"
              className="ovr-button"
              disabled={dismiss.isPending}
              onClick={() => dismiss.mutate({ id })}
            >
              Dismiss until there are more
            </button>
            {dismiss.error && <p role="alert">{dismiss.error.message}</p>}
          </section>
          <Pairs title="The decisions behind it" kind={kind} traces={traces} of={flag.count} />
        </article>
      )}
    </Loaded>
  );
}

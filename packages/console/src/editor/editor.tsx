import type { Draft, KindSpec, Lesson } from "@overrule/core";
import { isInForce, isRecalledByRequest, NOTE_VERDICTS } from "@overrule/core";
import type { ReactNode } from "react";
import { useChange, useRoute } from "../api.tsx";
import { Cautions } from "../lessons/cautions.tsx";
import { ReachNote } from "../review/reach.tsx";
import { go, href, useAddress } from "../shell/address.ts";
import { useToast } from "../shell/toasts.tsx";
import { useUnsaved } from "../shell/unsaved.tsx";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { useDebounced } from "../ui/use-debounced.ts";
import { AdviceFields } from "./advice-fields.tsx";
import { initiallySeen, seenOf, unseenChanges } from "./concurrent-changes.tsx";
import { initialForm } from "./form.ts";
import { Preview } from "./preview.tsx";
import { ReachFields } from "./reach-fields.tsx";
import { readForm } from "./read-form.ts";
import { TriggerFields } from "./trigger-fields.tsx";

const EXAMPLES = 3;
const REFRESH_MS = 15_000;

interface EditorProps {
  /** What the unsaved form is kept under. */
  name: string;
  kind: KindSpec;
  /** The version that is edited, among all of its lesson's. */
  base?: Lesson;
  versions?: Lesson[];
  /** What a new lesson starts from. */
  start?: Draft | null;
  /** Where Discard leads. */
  back: string;
  children?: ReactNode;
}

export function Editor({ name, kind, base, versions = [], start, back, children }: EditorProps) {
  const { query } = useAddress();
  const toast = useToast();
  // The form is made once. The versions go on refreshing, and are compared with `seen`.
  const [{ form, seen }, keep, discard] = useUnsaved(
    name,
    () => ({ form: initialForm(kind, base ?? start), seen: initiallySeen(versions, base) }),
    { warnOnUnload: true },
  );
  const propose = useChange("POST /v1/lessons");
  const fields = {
    kind,
    form,
    onChange(next: typeof form) {
      if (!propose.isPending) propose.reset();
      keep({ form: next, seen });
    },
  };

  const { lesson, problems } = readForm(kind, form);
  const [settled, isSettled] = useDebounced(lesson ?? null);
  const draftOf = (one: Draft) => ({ kind: kind.name, lesson: one, revises: base?.id });
  const tried = useRoute(
    "POST /v1/lessons/replay",
    { ...draftOf(settled ?? form.draft), examples: EXAMPLES },
    { enabled: settled !== null, keepLast: true, every: REFRESH_MS },
  );
  // Replayed like the draft, since the figures stored with the version may be from before the newest decisions.
  const original = base && readForm(kind, initialForm(kind, base)).lesson;
  const unedited = useRoute(
    "POST /v1/lessons/replay",
    { ...draftOf(original ?? form.draft), examples: EXAMPLES },
    { enabled: original !== undefined, every: REFRESH_MS },
  );
  const result = settled && isSettled && !tried.isPlaceholderData && !tried.error ? tried.data : undefined;
  const news = !propose.isPending && propose.data?.outcome !== "proposed" && unseenChanges(seen, versions);
  const known = propose.data?.outcome === "known" && propose.data.lesson;

  function submit() {
    if (!lesson || propose.isPending) return;
    propose.mutate(
      { ...draftOf(lesson), ...seen },
      {
        onSuccess({ outcome, lesson: { id, version } }) {
          if (outcome === "known") return;
          discard();
          toast(`Proposed lesson ${id}, version ${version}. It waits for approval.`);
          go(href([query.from === "inbox" ? "inbox" : "lessons", id, version]), { replace: true });
        },
      },
    );
  }

  const title = base ? `Edit lesson ${base.id}` : "Write a lesson";
  return (
    <section
      aria-label={title}
      className="ovr-editor"
      onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit()}
    >
      <div className="ovr-bar">
        <h2>{title}</h2>
        <div className="ovr-actions">
          <span className="ovr-muted" role="status">
            {result &&
              (result.blocked
                ? "Blocked"
                : result.replay.recurrence
                  ? NOTE_VERDICTS[result.replay.verdict]
                  : `Fixes ${result.replay.fixed.toLocaleString("en")}, breaks ${result.replay.broken.toLocaleString("en")}`)}
          </span>
          <Button
            onClick={() => {
              discard();
              go(back, { replace: true });
            }}
          >
            Discard
          </Button>
          <Button primary disabled={!lesson || Boolean(result?.blocked) || propose.isPending} onClick={submit}>
            Propose
          </Button>
        </div>
        <Problem error={news ? null : propose.error} />
        {news && (
          <p className="ovr-note" role="alert">
            {propose.error && <strong>Nothing was proposed. </strong>}
            {news} Your form is kept while you look.{" "}
            <button
              type="button"
              className="ovr-link"
              onClick={() => {
                propose.reset();
                keep({ form, seen: seenOf(versions) });
              }}
            >
              Go on with mine
            </button>
          </p>
        )}
        {known && (
          <p className="ovr-note" role="alert">
            <a href={href(["lessons", known.id, known.version])}>
              Lesson {known.id}, version {known.version}
            </a>{" "}
            says exactly this, and is {known.status}.
          </p>
        )}
      </div>
      <div className="ovr-columns">
        <div className="ovr-page ovr-form">
          <p className="ovr-muted">
            {base ? "Your changes become a new version, which" : "A lesson that you write"} is{" "}
            {form.draft.note ? "" : "replayed, "}checked and approved like any other. Until then nothing changes for the
            agent.
          </p>
          {children}
          {!isRecalledByRequest(form.draft) && <TriggerFields {...fields} />}
          <AdviceFields {...fields} />
          <ReachFields {...fields} base={base} />
          <ReachNote approved={versions.find(isInForce)} next={form.draft} />
        </div>
        <section className="ovr-page" aria-label="Preview">
          {problems.map((problem) => (
            <p key={problem} className="ovr-note" data-tone="accent">
              {problem}
            </p>
          ))}
          {settled && <Problem error={tried.error} />}
          {result?.blocked && (
            <p className="ovr-note" data-tone="bad" role="alert">
              <strong>This cannot be proposed.</strong> {result.blocked}
            </p>
          )}
          {lesson && tried.data && !tried.error && <Cautions cautions={tried.data.cautions} />}
          {lesson && tried.data && !tried.error && (
            <div className="ovr-preview" aria-busy={!result}>
              <Preview kind={kind} lesson={lesson} tried={tried.data} before={unedited.data?.replay} />
            </div>
          )}
        </section>
      </div>
    </section>
  );
}

import { routes } from "@overrule/client";
import { describeLevel, OverruleError } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { html } from "hono/html";
import { hasRole } from "../../access/roles.ts";
import { approve } from "../../lessons/approve.ts";
import { cautionsOn } from "../../lessons/cautions.ts";
import { end } from "../../lessons/end.ts";
import { replayOn, trialFor } from "../../lessons/trial.ts";
import { asVersion, lessonChangedError, requireVersion } from "../../lessons/versions.ts";
import { viewLesson } from "../../lessons/view.ts";
import { consoleLink, type NudgeRow } from "../links.ts";
import { needsConsole, questionOn } from "../questions.ts";
import type { Dialogue, Opened } from "./dialogue.ts";
import { lines } from "./page.ts";

const LEVELS = {
  advise: "Advise: the agent reads it on each matching case.",
  verify: "Verify: a proposal that contradicts it is flagged.",
  gate: "Gate: a proposal that contradicts it is stopped and goes to a person.",
};

async function lessonOf({ context, nudge: { lessonId, version, status } }: Opened) {
  if (!lessonId || !version || !status) throw new Error("The nudge names no lesson.");
  if (!hasRole(context.caller, ["reviewer"]))
    throw new OverruleError(403, "wrong_role", "You are no longer a reviewer, so you cannot answer this.");
  const row = await requireVersion(context, { id: lessonId, version }, status);
  if (row.status === "active" && !row.doubt) throw lessonChangedError(row.id, "it is no longer in doubt");
  const trial = await trialFor(context, row.kind);
  const lesson = await viewLesson(context, row, replayOn(trial, row).summary);
  return { lesson, kind: trial.kind.spec, cautions: cautionsOn(trial, asVersion(row)) };
}

/** The status that an answer gives the version, and what the reviewer is then told. */
function outcomeOf({ lessonId, status }: NudgeRow, answer: string | undefined) {
  const [to, words] =
    answer === "yes"
      ? ["active", "active"]
      : status === "proposed"
        ? ["rejected", "rejected"]
        : ["retired", "withdrawn"];
  return { status: to, words: `Lesson ${lessonId} is ${words}` };
}

/** "Approve this lesson?" and "Is this lesson still right?" */
export const lessonDialogue: Dialogue = {
  async ask(opened) {
    const { lesson, kind, cautions } = await lessonOf(opened);
    const { id, version, status, sentences, replay } = lesson;
    const title = questionOn(lesson);
    const inConsole = consoleLink(opened.context, "lessons", id, version);
    if (needsConsole(kind, lesson))
      return {
        title,
        body: html`<p>This one is answered signed in. <a href="${inConsole}">Open it in the console</a>.</p>`,
      };

    const isReplayed = replay.edits?.replayed !== false;
    const notes = [
      ...(status === "stale" ? ["Nobody has confirmed it in time, so the agent is no longer given it."] : []),
      ...[...lesson.warnings, ...cautions].map(({ message }) => message),
      ...(replay.verdict === "fail"
        ? [`${lesson.note ? "It" : "It fails its replay, so it"} cannot be approved. ${replay.notes[0] ?? ""}`]
        : []),
    ];
    const body = html`<h2>${sentences.title}</h2>
      ${notes.map((note) => html`<p role="note">${note}</p>`)}
      ${lines([
        ["When", sentences.when],
        ["Do", sentences.do],
        ...sentences.notIf.map((text) => ["Not if", text] as const),
        ["For", sentences.for],
        ["Level", lesson.note ? `Advise. ${describeLevel(lesson)}` : LEVELS[lesson.level]],
        ...(lesson.overrides.length > 0 ? [["Overrides", lesson.overrides.join(", ")] as const] : []),
        ...sentences.difference.map((text) => ["Changed", text] as const),
        ["Why", sentences.why],
        [lesson.note ? "Verdict" : "Replay", isReplayed ? `${sentences.replay} (${replay.verdict})` : "untested"],
      ])}
      <p>This is version ${version}. <a href="${inConsole}">See its evidence, or edit it, in the console</a>.</p>
      <h2>The written policy for “${kind.name}”</h2>
      <blockquote>${kind.policy ?? "None has been written down. Judge it by the policy that you work to."}</blockquote>`;

    const [yes, no] = status === "proposed" ? ["Approve", "Reject"] : ["Yes, renew it", "No, withdraw it"];
    const refuse = html`<button name="answer" value="no" formnovalidate>${no}</button>`;
    const seen = html`<input type="hidden" name="state" value="${lesson.state}">`;
    if (replay.verdict === "fail") return { title, body, fields: html`${seen}<p>${refuse}</p>` };
    const thin = html`<label><input type="checkbox" name="acceptThin" required>
      <span>I accept that ${isReplayed ? "the evidence is thin" : "it is untested"}. <small>${replay.notes[0]}</small></span></label>`;
    const fields = html`${seen}
      ${(["verdict", "fixed", "broken"] as const).map((name) => html`<input type="hidden" name="${name}" value="${replay[name]}">`)}
      <label><input type="checkbox" name="lawful" required>This lesson is lawful and within the policy</label>
      ${replay.verdict === "thin" && thin}
      <p><button name="answer" value="yes">${yes}</button>${refuse}</p>`;
    return { title, body, fields };
  },

  async answer(opened, { answer, lawful, acceptThin, state, verdict, fixed, broken }) {
    const { lesson, kind } = await lessonOf(opened);
    const { id, version, status } = lesson;
    if (needsConsole(kind, lesson))
      throw new OverruleError(403, "needs_console", `Lesson ${id} is answered in the console, signed in.`);
    if (answer === "no") {
      await end(opened.context, status === "proposed" ? "reject" : "withdraw", { id, version, ifState: state });
      return outcomeOf(opened.nudge, answer).words;
    }
    const replay = { verdict, fixed: Number(fixed), broken: Number(broken) };
    const { data, error } = routes["POST /v1/lessons/approve"].input.safeParse({
      lessons: answer === "yes" ? [{ id, version, status, state, replay }] : [],
      lawful: lawful === "on",
      acceptThin: acceptThin === "on",
    });
    if (error) {
      const unconfirmed = error.issues.find(({ path }) => path[0] === "lawful");
      const message = unconfirmed?.message ?? "that is no answer to this page. Choose one below";
      throw new OverruleError(422, "invalid_input", `${capitalized(message)}.`, "answer");
    }
    await approve(opened.context, data);
    return outcomeOf(opened.nudge, answer).words;
  },

  async repeated({ context, nudge }, { answer }) {
    const row = await requireVersion(context, { id: nudge.lessonId ?? "", version: nudge.version ?? 0 });
    const { status, words } = outcomeOf(nudge, answer);
    return row.changedBy === nudge.person && row.status === status && !row.doubt ? words : undefined;
  },
};

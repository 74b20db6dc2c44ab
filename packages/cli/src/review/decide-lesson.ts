import { isOutgrown } from "@overrule/client";
import { GROUNDS_IN_WORDS, type Grounds, LEVELS, LEVELS_IN_WORDS, type Lesson } from "@overrule/core";
import { counted } from "@overrule/language";
import { call } from "../connect.ts";
import type { ReadLesson } from "../lessons/describe.ts";
import { choose, chooseAction, confirm, warn } from "./ask.ts";

/** Returns the reviewer's name for a decision, or undefined if a personal key identifies them. */
export type GetReviewerName = () => Promise<string | undefined>;

function whyUnapprovable(lesson: Lesson) {
  const { replay } = lesson;
  if (isOutgrown(lesson)) return "Its kind has changed, so it cannot be approved until it is edited in the console.";
  if (replay.verdict === "fail")
    return `A version that fails its replay cannot be approved. ${replay.notes[0] ?? ""} It can be narrowed in the console.`;
}

/**
 * Returns false if the reviewer did not confirm. It sends the replay that they read, so the runtime
 * refuses if it has got worse.
 */
async function approve({ lesson, kind, replaced }: ReadLesson, naming: GetReviewerName) {
  const { replay, level } = lesson;
  if (replay.broken > 0)
    warn(`It would have broken ${counted(replay.broken, "past decision")}: right before, wrong with it.`);
  if (lesson.status === "proposed" && LEVELS.indexOf(level) > LEVELS.indexOf(replaced?.level ?? "advise"))
    warn(`This raises the level to ${level}. ${LEVELS_IN_WORDS[level]}`);
  if (replaced && LEVELS.indexOf(level) < LEVELS.indexOf(replaced.level))
    warn(`This lowers the level from ${replaced.level} to ${level}.`);
  if (replaced) warn(`It takes the place of version ${replaced.version}, which you can roll back to.`);

  if (!(await confirm("Is this lesson lawful and within the policy?"))) return false;
  const acceptThin = replay.verdict === "thin";
  const doubt = replay.edits?.replayed === false ? "it is untested" : "the evidence is thin";
  if (acceptThin && !(await confirm(`Do you accept that ${doubt}? ${replay.notes[0] ?? ""}`))) return false;
  const as = await naming();
  // A person's own key says what they are qualified for.
  const qualified = kind.impact === "high" && as !== undefined;
  if (qualified && !(await confirm(`"${kind.name}" has a high impact on people. Are you qualified to approve for it?`)))
    return false;
  await call("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin, qualified, as });
  return true;
}

/** Prompts until the reviewer decides or skips, and returns the outcome. */
export async function decideLesson(read: ReadLesson, naming: GetReviewerName) {
  const { id, version, status, state } = read.lesson;
  const isProposed = status === "proposed";
  const [approval, approved] = isProposed
    ? ["Approve", "approved"]
    : status === "suspended"
      ? ["Resume", "resumed"]
      : ["Renew", "renewed"];
  const unfit = whyUnapprovable(read.lesson);
  if (unfit) warn(unfit);
  for (;;) {
    const action = await chooseAction(`What do you do with ${id}?`, {
      ...(!unfit && { approve: approval }),
      end: isProposed ? "Reject" : "Withdraw",
    });
    if (action === "skip") return "skipped";
    if (action === "approve") {
      if (await approve(read, naming)) return approved;
      continue;
    }
    const why = await choose<Grounds | "back">("Why? This goes into the audit log.", {
      back: "Go back",
      ...GROUNDS_IN_WORDS,
    });
    if (why === "back") continue;
    const ending = { id, version, why, ifState: state, as: await naming() };
    await call(`POST /v1/lessons/{id}/versions/{version}/${isProposed ? "reject" : "withdraw"}`, ending);
    return isProposed ? "rejected" : "withdrawn";
  }
}

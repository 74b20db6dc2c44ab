import { FLAGS_IN_WORDS, type Flag } from "@overrule/core";
import type { audit } from "@overrule/db";
import { counted, inWords } from "@overrule/language";
import type { Details } from "./record.ts";

type Entry = typeof audit.$inferSelect;

const lessonOf = ({ lesson, version }: Details) => `lesson ${lesson}, version ${version}`;
const partOf = ({ part }: Details) => (part === "actor" ? "an actor" : "a subject");
const kindsOf = ({ kind }: Details) => (kind ? `the kind "${kind}"` : "every kind");

const adapterOf = ({ adapter }: Details) => `adapter ${String(adapter).slice(0, 8)}`;
const flagOf = ({ flag }: Details) => `flag ${String(flag).slice(0, 8)}`;

/** Entries written by release 0.1 have only the flag's id. */
function dismissal(d: Details) {
  if (!d.type) return `dismissed the ${flagOf(d)}`;
  const type = FLAGS_IN_WORDS[d.type as Flag["type"]];
  return `dismissed the ${flagOf(d)} (${type}) of ${kindsOf(d)}, with ${counted(Number(d.count), "decision")} behind it`;
}

function inBrackets(details: Details) {
  const told = Object.entries(details).flatMap(([name, value]) =>
    value === null || name === "why" || name === "cause" ? [] : `${inWords(name)} ${value}`,
  );
  return told.length > 0 ? ` (${told.join(", ")})` : "";
}

/**
 * Automatic events. They are attributed to Overrule, not to the caller whose request triggered
 * them.
 */
const AUTOMATIC_EVENTS =
  /^(lesson\.(stale|suspended|flagged|cleared|erased)|flag\.(?!dismissed).*|traces\.expired|adapter\.erased|(schedule|nudges)\.failing)$/;

const ACTIVATED: Record<string, string> = { renewed: "renewed", resumed: "resumed", restored: "rolled back to" };

const LEVELS: Record<string, string> = {
  advise: "as advice",
  verify: "as advice that proposals are checked against",
  gate: "as a gate",
};

const VERDICTS: Record<string, string> = {
  pass: "It passed its replay.",
  thin: "Its evidence was thin.",
  fail: "It failed its replay.",
};

const WHAT: Record<string, (details: Details) => string> = {
  "lesson.proposed": (d) => `proposed ${lessonOf(d)}`,
  "lesson.active": (d) => `${ACTIVATED[String(d.cause)] ?? "approved"} ${lessonOf(d)}, ${LEVELS[String(d.level)]}`,
  "lesson.rejected": (d) =>
    `${["superseded", "evidence_withdrawn"].includes(String(d.cause)) ? "set aside" : "rejected"} ${lessonOf(d)}`,
  "lesson.retired": (d) => `${d.cause === "withdrawn" ? "withdrew" : "retired"} ${lessonOf(d)}`,
  "lesson.suspended": (d) => `suspended ${lessonOf(d)}`,
  "lesson.stale": (d) => `marked ${lessonOf(d)}, as stale`,
  "lesson.flagged": (d) => `flagged ${lessonOf(d)}`,
  "lesson.cleared": (d) => `cleared the flag on ${lessonOf(d)}`,
  "lesson.muted": (d) => `turned off ${lessonOf(d)}, for themselves`,
  "lesson.unmuted": (d) => `turned ${lessonOf(d)}, back on for themselves`,
  "lesson.pushed": (d) =>
    `pushed ${d.file ? `the file ${d.file}` : "a folder"}, which changed ${lessonOf(d)}${d.forced ? ", and overwrote a change made here" : ""}`,
  "lesson.agent_replay": (d) => `tried ${lessonOf(d)}, with an agent (${d.verdict})`,
  "lesson.holdout": (d) =>
    d.share
      ? `kept ${lessonOf(d)}, from ${Number((Number(d.share) * 100).toFixed(2))}% of its cases, to measure its effect`
      : `ended the holdout of ${lessonOf(d)}`,
  "correction.excluded": (d) => `ruled that correction ${d.trace} of ${kindsOf(d)} is not evidence`,
  "correction.restored": (d) => `let correction ${d.trace} of ${kindsOf(d)} count as evidence again`,
  "flag.blocked": (d) => `blocked a lesson of ${kindsOf(d)} (${flagOf(d)})`,
  "flag.disagreement": (d) => `found a disagreement in ${kindsOf(d)} (${flagOf(d)})`,
  "flag.ambiguous": (d) => `flagged corrections of ${kindsOf(d)} (${flagOf(d)})`,
  "flag.undeclared": (d) => `found that corrections of ${kindsOf(d)} keep mentioning the same thing (${flagOf(d)})`,
  "traces.backfilled": (d) => `gave ${d.facts} to past traces of ${kindsOf(d)}, ${d.traces} in all`,
  "field.dropped": (d) => `dropped the ${d.part} ${d.field} of the agent "${d.kind}", with its stored values`,
  "flag.dismissed": dismissal,
  "adapter.queued": (d) => `queued ${adapterOf(d)}, to teach ${d.lessons} to ${d.baseModel}`,
  "adapter.proposed": (d) =>
    `trained ${adapterOf(d)}, which ${d.verdict === "pass" ? "passed" : "failed"} its evaluation`,
  "adapter.approved": (d) =>
    `approved ${adapterOf(d)}, which obeyed on ${d.obeyed} of ${d.cases} cases and changed ${d.spilled} of ${d.nearMisses} near misses`,
  "adapter.failed": (d) => `could not train ${adapterOf(d)}`,
  "adapter.rejected": (d) => `rejected ${adapterOf(d)}, and deleted its files`,
  "adapter.retired": (d) => `retired ${adapterOf(d)}, and deleted its files`,
  "adapter.erased": (d) => `deleted the files of ${adapterOf(d)}`,
  "kill_switch.on": (d) => `turned on the kill switch for ${kindsOf(d)}`,
  "kill_switch.off": (d) => `turned off the kill switch for ${kindsOf(d)}`,
  "key.created": (d) =>
    `created the key ${String(d.key).slice(0, 8)}, with the role ${d.role}${d.qualified ? `, qualified for ${d.qualified}` : ""}`,
  "key.revoked": (d) => `revoked the key ${String(d.key).slice(0, 8)}, which had the role ${d.role}`,
  "session.started": () => "signed in to the console",
  "session.ended": () => "signed out of the console",
  "person.erased": (d) => `erased ${partOf(d)}, with ${counted(Number(d.traces), "trace")}`,
  "person.exported": (d) => `exported what is held on ${partOf(d)}`,
  "person.readmitted": (d) => `readmitted ${partOf(d)} who had been erased`,
  "lesson.erased": (d) => `deleted ${lessonOf(d)}, which was for an erased person`,
  "traces.expired": (d) => `deleted ${counted(Number(d.traces), "expired trace")} of ${kindsOf(d)}`,
  "schedule.changed": (d) => `set the schedule "${d.schedule}" to ${d.cron} (${d.timeZone})`,
  "schedule.failing": (d) => `found that the schedule "${d.schedule}" keeps failing`,
  "preference.proposed": (d) => `proposed preference ${d.preference} of ${kindsOf(d)} to one person`,
  "preference.active": (d) => `confirmed their preference ${d.preference}, version ${d.version}`,
  "preference.declined": (d) => `declined their preference ${d.preference}`,
  "preference.edited": (d) => `edited their preference ${d.preference}, to version ${d.version}`,
  "preference.stopped": (d) => `stopped preference ${d.preference}`,
  "nudges.requested": (d) => `asked for a code, to prove an address on the channel "${d.channel}"`,
  "nudges.confirmed": (d) => `proved an address on the channel "${d.channel}"`,
  "nudges.stopped": () => "stopped a person's nudges",
  "nudges.answered": (d) => `answered a nudge on ${d.lesson ? `${lessonOf(d)},` : "a correction"} from "${d.channel}"`,
  "nudges.failing": (d) => `found that the channel "${d.channel}" keeps failing for a person`,
  "consent.given": () => "consented to capture",
  "consent.withdrawn": () => "withdrew consent to capture",
  "consent.chat_given": () => "consented to capture of their corrections in the chat",
  "consent.chat_withdrawn": () => "withdrew consent to capture of their corrections in the chat",
  "kind.registered": (d) => `registered version ${d.version} of ${kindsOf(d)}`,
};

/** Explanations by the code in `why` or `cause`. Null if the entry needs none. */
const WHY: Record<string, string | null> = {
  rejected: null,
  withdrawn: null,
  other: "Another reason.",
  wrong: "It is wrong.",
  too_broad: "It is too broad.",
  against_policy: "It is against policy.",
  unlawful: "It is unlawful.",
  not_needed: "It is not needed.",
  incident: "There was an incident.",
  mistake: "The person made a mistake.",
  test: "It was a test.",
  duplicate: "It repeats another correction.",
  superseded: "A newer proposal took its place.",
  preference: "Its corrections are one person's preference.",
  renamed: "Its kind declares a rename.",
  revised: "A newer version was approved.",
  rolled_back: "An earlier version was brought back.",
  forgotten: 'A reviewer said "forget this".',
  counterexamples: "People now decide against it.",
  unconfirmed: "Nobody confirmed it in time.",
  muted: "Someone turned it off for their own cases.",
  reopened: "The decision was reopened.",
  repeated: "People still have to say what the note says.",
  no_evidence: "No correction supports it any more.",
  evidence_withdrawn: "Too little of its evidence still counts.",
  evidence_erased: "All of its evidence was erased.",
  source_erased: "A trace that it learned from was erased.",
  source_expired: "A trace that it learned from passed its retention.",
  model_unavailable: "The base model could not be loaded.",
  unsupported_model: "The base model cannot be trained on its examples.",
  out_of_memory: "The trainer ran out of memory.",
  error: null,
  lease_lost: "Its trainer was stopped too many times.",
  words_erased: "Its words were erased.",
  judged_fact: "It would rest on a judged fact in a way that is not allowed.",
  kind_changed: "Its kind has changed, and it no longer fits.",
  protected_trait: "It would rest on a protected trait.",
  limit: "It would pass one of the kind's limits.",
  identifier: "It would single out a person.",
  free_text: "It would read free text.",
  people_disagree: "People decide like cases in opposite ways.",
  undeclared_fact: "Overrule is not told that fact about a case.",
  no_role: "They no longer have a role.",
  unexplained: "No lesson explains them.",
};

/** Who to show as the actor of an entry that has no named person. */
export function whoOf({ person, key, event, details }: Entry) {
  if (person) return "An erased person";
  if (event === "adapter.proposed" || event === "adapter.failed") return "The trainer";
  if (details.cause === "renamed") return "Overrule";
  if (event.endsWith(".proposed") || ["superseded", "preference"].includes(String(details.cause)))
    return "The distiller";
  if (/_erased$|^(no_role|evidence_withdrawn)$/.test(String(details.cause))) return "Overrule";
  if (AUTOMATIC_EVENTS.test(event) && details.cause !== "forgotten") return "Overrule";
  if (key === "host" || event === "kind.registered") return "The host";
  if (key?.startsWith("configured")) return "A configured key";
  return key && key !== "operator" ? `The key ${key.slice(0, 8)}` : "An operator";
}

export function whatOf({ event, details }: Entry) {
  if (details.cause === "renamed" && !/retired|rejected|holdout/.test(event))
    return `gave the new names to ${details.lesson ? lessonOf(details) : `preference ${details.preference}`}`;
  return WHAT[event]?.(details) ?? `recorded "${inWords(event.replaceAll(".", " "))}"${inBrackets(details)}`;
}

export function whyOf({ event, details }: Entry) {
  if (details.cause === "renamed") return WHY.renamed ?? null;
  if (event === "lesson.proposed") return VERDICTS[String(details.verdict)] ?? null;
  if (event === "lesson.active")
    return `The replay that they saw fixed ${details.fixed} and broke ${details.broken}. ${VERDICTS[String(details.verdict)]} They confirmed that it is lawful and within the policy.`;
  const code = details.why ?? details.cause;
  if (typeof code !== "string") return null;
  return code in WHY ? (WHY[code] ?? null) : `The cause was ${inWords(code)}.`;
}

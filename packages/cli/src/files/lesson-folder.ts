import { type Plan, type PushOptions, pullLessons, pushLessons, readFolder } from "@overrule/datasets";
import { counted, listed } from "@overrule/language";
import { connected } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";

export interface PullFlags {
  kind?: string;
  withText?: boolean;
  json?: boolean;
}

export async function pullFolder(folder: string, { json, ...options }: PullFlags) {
  const pulled = await connected((client) => pullLessons(client, folder, options));
  if (json) await printJson(pulled);
  for (const { path, change, why, backup } of pulled.files) {
    if (!json && change !== "unchanged") await print(`${change.padEnd(7)}  ${path}${why ? `: ${why}` : ""}`);
    if (backup) tell(`${path} had an edit of yours too. It is saved as ${backup}, for you to merge.`);
  }
  const files = pulled.files.filter(({ change }) => change !== "removed");
  const withheld = files.filter((file) => file.withheld).map(({ name }) => name);
  if (withheld.length > 0)
    tell(`The text of ${listed(withheld, "and")} is withheld, since it is a person's own words.`);
  if (pulled.personal.length > 0)
    tell(
      `Left out ${listed(pulled.personal, "and")}: a lesson for one person has no file, and a push leaves it alone.`,
    );
  tell(`${folder} has ${counted(files.length, "lesson")} of ${listed(pulled.kinds, "and")}.`);
}

export interface PushFlags extends PushOptions {
  yes?: boolean;
  json?: boolean;
}

type Change = Plan["changes"][number];

const SIGNS = { add: "+", change: "~", renew: "~", remove: "-", skip: "!" };

const REMEDIES: Record<string, string> = {
  conflict: "Pull first, or add --force to overwrite it.",
  not_qualified: "If they are, add --qualified.",
  own_evidence: "If someone else wrote the file, name them with --author.",
};

function describeChange({ change, name, id, title, replay, details }: Change) {
  const counts =
    replay && (change === "remove" ? `Until now: ${replay.text}` : `Replay: ${replay.verdict}. ${replay.text}`);
  const heading = `${SIGNS[change]} ${change} ${name}${id && id !== name ? ` (${id} here)` : ""}: ${title}`;
  return [heading, ...details, ...(counts ? [counts] : [])].join("\n    ");
}

const describePlan = ({ kinds, changes }: Plan) =>
  [
    ...kinds.map(({ kind, isChanged, message }) => `${isChanged ? "~" : "!"} kind ${kind}: ${message}`),
    ...changes.map(describeChange),
  ].join("\n");

function summarize({ changes, unchanged }: Plan) {
  const counts = Object.keys(SIGNS).flatMap((sort) => {
    const count = changes.filter(({ change }) => change === sort).length;
    return count > 0 ? `${count} to ${sort}` : [];
  });
  return `Plan: ${[...counts, `${unchanged} unchanged`].join(", ")}.`;
}

const problemsOf = ({ changes }: Plan) =>
  changes.flatMap(({ problem, path, line, name }) =>
    problem ? `${path ? `${path}:${line}` : name}: ${problem.message} ${REMEDIES[problem.code] ?? ""}`.trim() : [],
  );

const hasEffect = ({ kinds, changes }: Plan) =>
  kinds.some(({ isChanged }) => isChanged) || changes.some(({ change }) => change !== "skip");

export async function pushFolder(root: string, { yes, json, ...options }: PushFlags) {
  const folder = await readFolder(root);
  const send = (dryRun?: boolean) => connected((client) => pushLessons(client, folder, { ...options, dryRun }));
  const asks = !options.dryRun && !yes && !json && process.stdin.isTTY && process.stderr.isTTY;
  let plan = await send(options.dryRun || asks);
  await (json ? printJson(plan) : print([describePlan(plan), summarize(plan)].filter(Boolean).join("\n")));
  if (asks && hasEffect(plan) && problemsOf(plan).length === 0) {
    const { confirm } = await import("@clack/prompts");
    const answer = await confirm({ message: "Approve these changes?", initialValue: false, output: process.stderr });
    if (answer !== true) throw new Error("Nothing was changed.");
    plan = await send();
  }
  const problems = problemsOf(plan);
  if (problems.length > 0) throw new Error([...problems, "The push is refused, and nothing was changed."].join("\n"));
  tell(
    !hasEffect(plan) ? "Nothing to change." : plan.applied ? "Applied." : "This was a dry run, so nothing was changed.",
  );
}

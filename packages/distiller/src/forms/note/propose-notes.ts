import type { RouteInput } from "@overrule/client";
import {
  draftSchema,
  guard,
  type History,
  MAX_PAGE_SIZE,
  type Note,
  noteDraft,
  OverruleError,
  tally,
} from "@overrule/core";
import { vocabularyFor } from "@overrule/language/reading";
import type { Pass } from "../form.ts";
import { proposalsOfRules } from "../rule/from-instruction/proposals.ts";
import { isLasting, notesFrom } from "./clearest-wording.ts";
import { groupInstructions, type Member } from "./instruction-groups.ts";
import { knownNotes } from "./known-notes.ts";
import { mergeByModel } from "./merge-by-model.ts";

const MAX_REWORDED = 10;
const WORDINGS_SHOWN = 6;

type Said = Member & { row: number };
type Proposal = Omit<RouteInput<"POST /v1/lessons">, "kind">;

const recurs = (history: History, said: readonly Said[]) =>
  said.some(({ taught }) => taught) ||
  tally(
    said.map(({ row }) => row),
    (row) => history.instructions.get(row)?.conversation ?? history.idOf(row),
  ).length > 1;

/** The part of a job that learns from what people said to the agent. */
export const proposeNotes: Pass["propose"] = async (client, { history, cursor }, { adviser, loadEmbedder }, report) => {
  if (history.instructions.size === 0) return;
  const { kind } = history;
  const vocabulary = vocabularyFor(kind.languages);
  const { lessons } = await client("GET /v1/lessons", { kind: kind.name });
  const known = knownNotes(lessons);
  const embedder = await loadEmbedder?.();
  const grouped = await groupInstructions(history, known, embedder).catch((error: Error) => {
    if (!embedder) throw error;
    report.blocked.push(`${error.message} Instructions were grouped by their words instead.`);
    return groupInstructions(history, known, undefined);
  });
  const groups = adviser ? await mergeByModel(history, adviser, grouped.groups, grouped.nearlyAlike()) : grouped.groups;

  async function post(proposal: Proposal) {
    try {
      const { outcome, lesson } = await client("POST /v1/lessons", { kind: kind.name, cursor, ...proposal });
      if (outcome === "proposed") report.proposed.push(lesson);
      return lesson;
    } catch (error) {
      if (!OverruleError.is(error) || error.status !== 422) throw error;
      report.blocked.push(error.message);
    }
  }

  async function cite(proposal: Proposal, said: readonly Said[]) {
    const ids = said.map(({ row }) => history.idOf(row)).reverse();
    const lesson = await post({ ...proposal, evidence: ids.slice(0, MAX_PAGE_SIZE) });
    for (let from = MAX_PAGE_SIZE; lesson && from < ids.length; from += MAX_PAGE_SIZE)
      await post({
        lesson: draftSchema.parse(lesson),
        revises: lesson.id,
        evidence: ids.slice(from, from + MAX_PAGE_SIZE),
      });
    return lesson;
  }

  let reworded = 0;
  async function noteFor(said: readonly Said[]) {
    const notes = notesFrom(vocabulary, said);
    const check = (note: Note) => guard(kind, noteDraft(note))?.message;
    const allowed = notes.filter((note) => !check(note));
    // What is blocked in its clearest wording is posted as it is, so that the runtime records and flags it.
    if (allowed[0] !== notes[0] || !adviser || ++reworded > MAX_REWORDED) return notes[0];
    const wordings = allowed.slice(0, WORDINGS_SHOWN).flatMap(({ text }) => text ?? []);
    return (await adviser.reword(kind, wordings, check)) ?? notes[0];
  }

  const ruleFor = proposalsOfRules(history, lessons);
  for (const group of groups.toSorted((a, b) => b.members.length - a.members.length)) {
    const all = group.members.filter((member): member is Said => member.row !== undefined);
    const said = all.filter(({ row }) => history.counts(row)).sort((a, b) => history.byTime(a.row, b.row));
    const { lesson } = known.get(group.note ?? "") ?? {};
    if (lesson?.note?.text) {
      const added = said.filter(({ note }) => !note);
      if (added.length > 0) await cite({ lesson: draftSchema.parse(lesson), revises: lesson.id }, added);
      continue;
    }
    // Its author was erased. If it was in force, another person's wording takes its place.
    if (lesson && lesson.status !== "suspended") continue;
    if (!lesson && !all.some(({ isFresh }) => isFresh)) continue;

    // Messages that mean the same as one that cites a trait are that instruction in words that the guard missed.
    const isTainted = said.length * 3 <= all.length * 2;
    const basis = isTainted ? all.filter(({ row }) => !history.counts(row)) : said;
    if (!recurs(history, isTainted ? all : said) || !isLasting(vocabulary, basis)) continue;
    const note = await noteFor(basis);
    const stored = note && (await cite({ lesson: noteDraft(note), revises: lesson?.id }, basis));
    const rule = stored?.status === "proposed" && ruleFor(stored, basis);
    if (rule) await post(rule);
  }
  grouped.done();
};

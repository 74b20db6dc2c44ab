// What is learned from chats in eight fields, through the CLI: import, distil, approve, and recall on new requests.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { report } from "../report.mjs";
import { conversationsOf } from "./conversations.mjs";

const BIN = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
/** The reader's phrases and the thresholds were chosen on these sets, so the figures flatter a new field. */
const FIELDS = ["clinic", "data", "sales", "lettings", "building", "newsroom", "recruiting", "kitchen"];

export function measureLearning() {
  const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
  const { DATABASE_URL, OVERRULE_URL, OVERRULE_MODEL, ...inherited } = process.env;
  const env = { ...inherited, OVERRULE_DATA_DIR: join(folder, "data") };
  const overrule = (...args) =>
    execFileSync(process.execPath, [BIN, ...args], { env, encoding: "utf8", stdio: "pipe" });
  function fileOf(conversations) {
    const path = join(folder, "chats.jsonl");
    writeFileSync(path, conversations.map(({ label, ...line }) => `${JSON.stringify(line)}\n`).join(""));
    return path;
  }
  try {
    const sets = FIELDS.map((field) => ({ field, ...conversationsOf(field) }));
    for (const { field, history } of sets) overrule("import", fileOf(history), "--agent", field);
    overrule("distill", "--once");
    const proposed = JSON.parse(overrule("lessons", "list", "--status", "proposed", "--json"));
    const approved = proposed.filter(({ replay }) => replay.verdict !== "fail");
    overrule("lessons", "approve", ...approved.map(({ id }) => id), "--as", "bench", "--accept-thin");

    for (const { field, history, unseen } of sets) {
      const labels = new Map(history.map(({ id, label }) => [id, label]));
      /** A note counts for an instruction only if all of its sources are that instruction. */
      const labelOf = ({ sources }) => {
        const all = new Set(sources.map((id) => labels.get(id)));
        return all.size === 1 ? [...all][0] : "mixed";
      };
      const notes = new Map(approved.filter(({ kind }) => kind === field).map((note) => [note.id, labelOf(note)]));
      const answers = overrule("check", fileOf(unseen), "--agent", field, "--json")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const found = unseen.filter(({ label }) => [...notes.values()].includes(label)).length;
      const recalled = unseen.filter(({ label }, at) =>
        answers[at].lessons.some(({ id }) => notes.get(id) === label),
      ).length;
      const wrong = [...notes.values()].filter((label) => !label.startsWith("teach:")).length;
      report(
        found >= 0.75 * unseen.length && recalled === found && wrong === 0,
        `${field}: ${found} of ${unseen.length} instructions found and ${recalled} recalled, with ${notes.size} notes, ${wrong} of them wrong (target 75%, all, and none wrong)`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// What is left of labelled personal values once texts are stored as reasons, with no names given. And what odd text costs.
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import nlp from "compromise";
import { defineKind } from "overrule";
import { createOverrule } from "overrule/server";
import { z } from "zod";
import { inTurns, report } from "../report.mjs";

const FILE = process.env.PII_TEXTS ?? "../shared/pii/texts.jsonl";
const PERSONAL =
  "PERSON STREET_ADDRESS PHONE_NUMBER EMAIL_ADDRESS CREDIT_CARD IBAN_CODE US_SSN IP_ADDRESS US_DRIVER_LICENSE".split(
    " ",
  );
const ODD_PATTERNS = [
  "Aa ",
  "A. ",
  "Xq 12 ",
  "12 Elm St, ",
  "rue A 1 ",
  "born on ",
  "+44 20 7946 0958, 4155550134, ",
  "1_",
  "a-",
];

const kind = defineKind({
  name: "note",
  facts: z.object({ amount: z.number() }),
  action: z.object({ decision: z.enum(["yes", "no"]) }),
});
const folder = mkdtempSync(join(tmpdir(), "overrule-redaction-"));
const overrule = createOverrule({ database: { folder: join(folder, "data") }, kinds: [kind], identify: () => null });
const client = overrule.client();

let sent = 0;
async function store(reasons) {
  const traces = reasons.map((reason) => ({ id: String(sent++), kind: "note", decided: { decision: "yes" }, reason }));
  await client("POST /v1/traces", { traces });
  return traces.map(({ id }) => id);
}

async function asStored(reasons) {
  const ids = await store(reasons);
  const { traces } = await client("GET /v1/traces", { order: "newest", limit: reasons.length });
  const stored = new Map(traces.map(({ id, reason }) => [id, reason]));
  return ids.map((id) => stored.get(id));
}

/** The peer: the people and addresses that compromise tags are blanked. */
function byCompromise(text) {
  const tagged = nlp(text);
  const found = [tagged.people(), tagged.match("#Address+")].flatMap((matches) => matches.json({ offset: true }));
  return found.reduce(
    (left, { offset: { start, length } }) => left.slice(0, start) + "_".repeat(length) + left.slice(start + length),
    text,
  );
}

const isClean = ({ spans }) => !spans.some(({ type }) => PERSONAL.includes(type));
const wordsOf = (text) => text.match(/[\p{L}\d]{2,}/gu) ?? [];
const shareOf = (items, holds) => ({ count: items.filter(holds).length, of: items.length });
const shown = ({ count, of }) => (of ? `${count} of ${of} (${((100 * count) / of).toFixed(1)}%)` : "none");

function score(entries) {
  const values = (type) =>
    entries.flatMap(({ spans, left }) => spans.flatMap((span) => (span.type === type ? { ...span, left } : [])));
  const gone = (type) => shareOf(values(type), ({ value, left }) => !left.includes(value));
  const whollyGone = (type) =>
    shareOf(values(type), ({ value, left }) => !wordsOf(value).some((word) => wordsOf(left).includes(word)));
  const unchanged = (isCounted) => shareOf(entries.filter(isCounted), ({ text, left }) => left === text);
  return {
    ...Object.fromEntries(PERSONAL.map((type) => [`${type} gone`, gone(type)])),
    "PERSON, no word left": whollyGone("PERSON"),
    "STREET_ADDRESS, no word left": whollyGone("STREET_ADDRESS"),
    // These still hold firms, towns and dates. A birth date is labelled as any date is, so its removal counts as a change.
    "Clean texts unchanged": unchanged(isClean),
    "The same, but for a birth date": shareOf(
      entries.filter(isClean),
      ({ text, left }) => left === text || /^[^[]*\[birthdate\][^[]*$/.test(left),
    ),
    "Texts with no label unchanged": unchanged(({ spans }) => spans.length === 0),
  };
}

async function measureAccuracy() {
  const entries = readFileSync(FILE, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const entry of entries) {
    // The rules were written against the other half only.
    entry.isHeldOut = createHash("sha256").update(entry.text).digest()[0] % 2 === 1;
    entry.text = entry.text.trim();
  }
  const stored = await asStored(entries.map(({ text }) => text));
  const own = entries.map((entry, at) => ({ ...entry, left: stored[at] }));
  const columns = {
    "held out": score(own.filter(({ isHeldOut }) => isHeldOut)),
    "whole file": score(own),
    "compromise, whole file": score(entries.map((entry) => ({ ...entry, left: byCompromise(entry.text) }))),
  };
  const rowOf = (row) =>
    Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, shown(column[row])]));
  console.table(Object.fromEntries(Object.keys(columns["held out"]).map((row) => [row, rowOf(row)])));
  const targets = { "PERSON gone": 0.8, "STREET_ADDRESS gone": 0.8, "Clean texts unchanged": 0.97 };
  for (const part of ["held out", "whole file"]) {
    for (const [row, target] of Object.entries(targets)) {
      const share = columns[part][row];
      report(share.count / share.of >= target, `${row}, ${part}: ${shown(share)} (target ${target * 100}%)`);
    }
  }
}

/** The same characters as 4 long reasons and as 32 short ones. Were the cost quadratic, the long would take 8 times as long. */
async function measureGrowth() {
  const cost = (pattern, length) => async () => {
    const before = process.cpuUsage();
    await store(Array(40_000 / length).fill(pattern.repeat(length).slice(0, length)));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  let [worstRatio, slowest] = [0, 0];
  for (const pattern of ODD_PATTERNS) {
    const [long, short] = await inTurns(3, cost(pattern, 10_000), cost(pattern, 1250));
    worstRatio = Math.max(worstRatio, long / short);
    slowest = Math.max(slowest, long / 4);
  }
  console.log(`The slowest reason of 10,000 characters takes ${slowest.toFixed(0)} ms of processor time to store`);
  report(
    worstRatio <= 2,
    `A character costs at most ${worstRatio.toFixed(2)} times as much in a text 8 times as long (target 2)`,
  );
}

try {
  if (existsSync(FILE)) await measureAccuracy();
  else console.log(`Skipping the labelled texts: ${FILE} is absent. Set PII_TEXTS to their path.`);
  await measureGrowth();
} finally {
  await overrule.close();
  rmSync(folder, { recursive: true, force: true });
}

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { draftSchema } from "@overrule/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratchPath } from "../../../../test/databases.ts";
import { expense } from "../../../../test/expense.ts";
import { readFolder } from "./folder.ts";
import { writeKindFile } from "./kind-file.ts";
import { readLessonFile, writeLessonFile } from "./lesson-file.ts";

const SPEC = {
  ...expense.spec,
  facts: [...expense.spec.facts, { name: "code", type: "choice", open: true, key: true, choices: ["no", "007"] }],
  parameters: [
    { name: "account", type: "choice", open: true },
    { name: "urgent", type: "boolean" },
  ],
};
const LESSON = `kind: expense
when:
  nights: { atLeast: 4 }
  total: { atMost: 2000 }
do:
  decision: pay
`;

function folderWith(files) {
  const root = scratchPath();
  for (const [name, text] of Object.entries({ "kinds/expense.yaml": writeKindFile(SPEC), ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}
const lessonIn = async (text, name = "L1.yaml") => (await readFolder(folderWith({ [name]: text }))).files[0].lesson;

it.each([
  ["a byte order mark and CRLF", `\ufeff${LESSON.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${LESSON}`, "utf16le")],
  ["CR alone", LESSON.replaceAll("\n", "\r")],
  ["a document marker, comments and tabs after a colon", `---\n# ours\n${LESSON.replace(": pay", ":\tPay # agreed")}`],
  ["an exponent", LESSON.replace("2000", "2e3")],
  ["the extension .YML in a subfolder", LESSON, "travel/L1.YML"],
])("reads a file with %s", async (_, text, name) => {
  expect(await lessonIn(text, name)).toEqual(await lessonIn(LESSON));
});

it("types each scalar by its place, not by its spelling", async () => {
  const lesson = await lessonIn(`kind: expense
when:
  code: { in: [No, on, 007, 1e3, 1.10, true, null, 2026-01-02] }
  hasReceipt: { is: no }
  spentOn: { atLeast: 2026-01-02 }
do: { decision: pay, account: 0100, urgent: Yes }
`);
  expect(lesson.trigger.map(({ value }) => value)).toEqual([
    ["no", "on", "007", "1e3", "1.10", "true", "null", "2026-01-02"],
    false,
    "2026-01-02",
  ]);
  expect(lesson.action).toEqual({ decision: "pay", account: "0100", urgent: true });
});

it.each([
  [LESSON.replace("  total", "\ttotal"), "L1.yaml:4: This line is indented with a tab"],
  [LESSON.replace("  total", "\u00a0\u00a0total"), "L1.yaml:4: This line has a non-breaking space"],
  [LESSON.replace(": pay", ":\u00a0pay"), "L1.yaml:6: This line has a non-breaking space"],
  [LESSON.replace("total", "nights"), 'L1.yaml:4: "nights" is also on line 3'],
  [LESSON.replace("  total", "<<<<<<< HEAD\n  total"), "L1.yaml:4: This is a merge conflict marker"],
  [`${LESSON}unles:\n  - grade: { in: [junior] }\n`, 'L1.yaml:7: Unknown key "unles". The keys here are kind,'],
  [LESSON.replace("  total", "total"), 'L1.yaml:4: Unknown key "total"'],
  [LESSON.replace("atMost", "atmost"), 'L1.yaml:4: Unknown key "atmost"'],
  [LESSON.replace("2000", "2,000"), 'L1.yaml:4: Unknown key "000". Write numbers without commas'],
  [LESSON.replace("2000", "$2000"), "L1.yaml:4: when.total.atMost: Write a plain number"],
  [LESSON.replace("{ atMost: 2000 }", "2000"), "L1.yaml:4: when.total: Write a comparison"],
  [LESSON.replace("total", "totl"), 'L1.yaml:4: the kind "expense" has no fact "totl"'],
  [LESSON.replace("pay", "paid"), 'L1.yaml:5: the kind "expense" has no decision "paid"'],
  [LESSON.replace("pay", "“pay”"), "L1.yaml:6: YAML reads curly quotes as part of the value"],
  [LESSON.replace(/when:.*do:/s, "when:\ndo:"), 'L1.yaml:2: "when" has no value'],
  [LESSON.replace(/when:.*do:/s, "do:"), "L1.yaml:1: when: "],
  [LESSON.replace("expense", "expenses"), 'L1.yaml:1: There is no file for the kind "expenses"'],
  [`${LESSON}level: gated\n`, 'L1.yaml:7: level: Expected one of "advise"|"verify"|"gate"'],
  [`${LESSON}overrides: [L9]\n`, 'L1.yaml:7: "L9" is no other lesson'],
  [`${LESSON}---\n${LESSON}`, "L1.yaml:7: A second document starts here"],
  [LESSON.replace("2000 }", "2000"), "This is not valid YAML"],
  [Buffer.from(`${LESSON}# café\n`, "latin1"), "L1.yaml:7: The file is not UTF-8"],
  ["", "L1.yaml:1: The file is empty"],
])("names the line and the cause of a mistake (%#)", async (text, message) => {
  await expect(lessonIn(text)).rejects.toThrow(message);
});

it("refuses a folder that would remove lessons by accident", async () => {
  const root = folderWith({ "L1.yaml": LESSON, "L1.yml": LESSON, "L1 copy.yaml": LESSON, "L2.yaml.txt": LESSON });
  await expect(readFolder(root)).rejects.toThrow(/L1 copy.yaml:1: .*\n.*L1.yml:1: .*same name.*\n.*L2.yaml.txt:1: /);
  await expect(readFolder(join(root, "kinds"))).rejects.toThrow("not a folder of lessons");
  await expect(readFolder(join(root, "L1.yaml"))).rejects.toThrow("is a file");
  rmSync(join(root, "kinds/expense.yaml"));
  await expect(readFolder(root)).rejects.toThrow("not a folder of lessons");
});

it("reads back whatever it writes", async () => {
  const tricky = fc.constantFrom(
    "no",
    "1e3",
    "007",
    "~",
    "a: b",
    "#1",
    "*x",
    "withheld",
    " x",
    "a,b",
    "1",
    "- x",
    "“x”",
  );
  const name = fc.oneof(tricky, fc.string({ minLength: 1, unit: "grapheme" })).filter((text) => text !== "__proto__");
  const condition = fc.oneof(
    fc.record({ fact: name, op: fc.constant("in"), value: fc.array(name, { minLength: 1, maxLength: 3 }) }),
    fc.record({
      fact: tricky,
      op: fc.constantFrom("above", "atMost"),
      value: fc.constantFrom(1e21, -0.5, "2026-01-02"),
    }),
    fc.record({ fact: tricky, op: fc.constant("missing") }),
  );
  const draft = fc.record({
    trigger: fc.array(condition, { maxLength: 5 }),
    exceptions: fc.array(fc.array(condition, { minLength: 1, maxLength: 3 }), { maxLength: 2 }),
    action: fc.record({ decision: fc.option(name), account: fc.option(name) }),
  });
  fc.assert(
    fc.property(draft, (given) => {
      const lesson = draftSchema.parse(given);
      const text = writeLessonFile({ name: "L1", kind: "expense", lesson, withheld: false });
      expect(readLessonFile("L1", "L1.yaml", text, []).lesson).toEqual(lesson);
    }),
    { seed: 20, numRuns: 100 },
  );
  expect((await readFolder(folderWith({}))).kinds[0].spec).toEqual(SPEC);
  const quoted = { ...(await lessonIn(LESSON)), action: { decision: "pay", account: "“x”" } };
  expect(await lessonIn(writeLessonFile({ kind: "expense", lesson: quoted }))).toEqual(quoted);
});

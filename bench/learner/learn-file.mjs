// One measured process: from a CSV file to lessons. Prints them, with its peak memory.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { proposeLessons } from "overrule/learn";
import { widened } from "./wide.mjs";

const kind = widened(Number(process.argv[3] ?? 1));

async function* read(/** @type {string} */ path) {
  const { facts: fields } = kind.spec;
  let row = 0;
  for await (const line of createInterface(createReadStream(path))) {
    if (row++ === 0) continue;
    const cells = line.split(",");
    /** @type {import("../workflow.mjs").Facts} */
    const facts = {};
    fields.forEach(({ name, type }, index) => {
      const cell = cells[index] ?? "";
      facts[name] = type === "number" ? Number(cell) : type === "boolean" ? cell === "true" : cell;
    });
    yield {
      id: String(row),
      facts,
      proposed: { decision: cells.at(-2) ?? "" },
      decided: { decision: cells.at(-1) ?? "" },
    };
  }
}

const lessons = await proposeLessons(kind, read(process.argv[2] ?? ""));
console.log(JSON.stringify({ lessons, megabytes: process.resourceUsage().maxRSS / 1024 }));

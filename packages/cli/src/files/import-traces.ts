import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Client } from "@overrule/client";
import { type RouteInput, routes } from "@overrule/client";
import { MAX_BATCH_SIZE, messageOf } from "@overrule/core";
import { noSuchKind, storedKinds } from "@overrule/datasets";
import { counted } from "@overrule/language";
import { connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { outOf, withProgress } from "../terminal/progress.ts";

type Line = RouteInput<"POST /v1/traces">["traces"][number];

/** Even at six bytes a character and with one more trace of the largest size, a batch fits in a request. */
const BATCH_CHARACTERS = 600_000;

const lineSchema = routes["POST /v1/traces"].input.shape.traces.element.extend({
  kindHistory: routes["GET /v1/kinds/history"].output.optional(),
});

async function* linesOf(file: string) {
  let number = 0;
  for await (const text of (await open(file)).readLines()) {
    number++;
    // `trim` also removes a byte order mark.
    if (text.trim() !== "") yield { text: text.trim(), number };
  }
}

function parseLine(file: string, { text, number }: { text: string; number: number }) {
  const refusal = (problem: string) =>
    new Error(
      `${file}, line ${number}: ${problem}. It must be as \`overrule traces export\` wrote it. Nothing was stored.`,
    );
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal("this is not JSON");
  }
  const { data, error } = lineSchema.safeParse(value);
  if (error) throw refusal(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`)[0] ?? "");
  return data;
}

/** Checks every line, and then declares the kinds that the database lacks. Returns the number of traces. */
async function prepare(client: Client, file: string) {
  const known = await storedKinds(client);
  const missing = new Map<string, ReturnType<typeof parseLine>["kindHistory"]>();
  let count = 0;
  for await (const line of linesOf(file)) {
    const { kind, kindHistory } = parseLine(file, line);
    if (!known.some(({ name }) => name === kind)) missing.set(kind, missing.get(kind) ?? kindHistory);
    count++;
  }
  const specs = [...missing].flatMap(([kind, history]) => {
    if (!history) throw new Error(noSuchKind(kind, known));
    return [...history.versions, ...history.versions.slice(history.current - 1, history.current)];
  });
  for (const spec of specs) await client("POST /v1/kinds", { spec });
  return count;
}

async function* batchesOf(file: string) {
  let batch: Line[] = [];
  let characters = 0;
  for await (const { text } of linesOf(file)) {
    batch.push(JSON.parse(text));
    characters += text.length;
    if (batch.length < MAX_BATCH_SIZE && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export async function importTraces(file: string, { json }: { json?: boolean }) {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const counts = { created: 0, updated: 0, unchanged: 0, erased: 0 };
  const ignored = new Set<string>();
  await withProgress("Importing", (show) =>
    connected(async (client) => {
      const total = await prepare(client, file);
      let sent = 0;
      for await (const traces of batchesOf(file)) {
        const answer = await client("POST /v1/traces", { traces }).catch((error) => {
          const rest = `The import stopped after ${outOf(sent, total)} traces. Run it again to add the rest.`;
          throw new Error(`${messageOf(error)}\n${rest}`);
        });
        for (const name of ["created", "updated", "unchanged", "erased"] as const) counts[name] += answer[name] ?? 0;
        for (const name of answer.ignoredFields ?? []) ignored.add(name);
        sent += traces.length;
        show(outOf(sent, total));
      }
    }),
  );
  if (ignored.size > 0) tell(`Left out, because a trace has no such field: ${[...ignored].join(", ")}.`);
  if (json) await printJson(counts);
  const { created, updated, unchanged, erased } = counts;
  const parts = [
    `Imported ${counted(created, "trace")}`,
    updated > 0 && `updated ${counted(updated, "trace")}`,
    unchanged > 0 && `${counted(unchanged, "was", "were")} there already`,
    erased > 0 && `left out ${counted(erased, "trace")} of people who were erased`,
  ];
  tell(`${parts.filter(Boolean).join("; ")}.`);
}

// Recall from 500 active notes through the API, beside Postgres full-text search over the same notes and requests.
import { strictEqual } from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { defineAgent } from "overrule";
import { createOverrule } from "overrule/server";
import { report, timed } from "../report.mjs";
import { CATALOGUE } from "./catalogue.mjs";
import { conversationsOf } from "./conversations.mjs";

const agent = defineAgent({ name: "shop" });
const kind = agent.name;
const percent = (hits) => (100 * hits.filter(Boolean).length) / hits.length;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Each note's id, in the catalogue's order. */
async function activateNotes(admin) {
  const decidedAt = new Date().toISOString();
  const traces = CATALOGUE.map(({ text, taughtOn: request }, index) => ({
    id: `said-${index}`,
    kind,
    actor: "staff",
    decidedAt,
    instruction: { text, request, taught: true },
  }));
  await admin("POST /v1/traces", { traces });
  const lessons = [];
  for (const [index, { text }] of CATALOGUE.entries()) {
    const lesson = { trigger: [], action: { decision: null }, note: { text } };
    lessons.push((await admin("POST /v1/lessons", { kind, lesson, evidence: [`said-${index}`] })).lesson);
  }
  await admin("POST /v1/lessons/approve", { lessons, lawful: true, acceptThin: true, as: "bench" });
  return lessons.map(({ id }) => id);
}

/** Any of the request's words may match, and `ts_rank` orders the matches. */
async function fullTextSearch() {
  const db = new PGlite();
  await db.query(
    "create table notes as select n - 1 as id, to_tsvector('english', t) as words from unnest($1::text[]) with ordinality as u(t, n)",
    [CATALOGUE.map(({ text, taughtOn }) => `${text}. ${taughtOn}`)],
  );
  const hits = [];
  for (const [index, { request }] of CATALOGUE.entries()) {
    const { rows } = await db.query(
      `select id::int from notes, cast(replace(plainto_tsquery('english', $1)::text, '&', '|') as tsquery) as query
       where words @@ query order by ts_rank(words, query) desc, id limit 5`,
      [request],
    );
    hits.push(rows.some(({ id }) => id === index));
  }
  await db.close();
  return hits;
}

export async function measureRecall(embedder) {
  const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
  const overrule = createOverrule({ agents: [agent], database: { folder }, identify: () => null });
  try {
    const admin = overrule.client();
    const ids = await activateNotes(admin);
    const recall = async (request, waits) =>
      (await admin("POST /v1/recall", { kind, facts: {}, request, waitForModel: waits })).lessons.map(({ id }) => id);
    strictEqual((await recall(CATALOGUE[0].taughtOn, true))[0], ids[0]);

    const [hits, recalling, embedding] = [[], [], []];
    for (const [index, { request }] of CATALOGUE.entries()) {
      const { result, seconds } = await timed(() => recall(request));
      hits.push(result.slice(0, 5).includes(ids[index]));
      recalling.push(seconds * 1000);
      embedding.push((await timed(() => embedder.embed([request]))).seconds * 1000);
    }
    const peer = percent(await fullTextSearch());
    report(
      percent(hits) >= 90,
      `the right note is among the first five of 500 for ${percent(hits).toFixed(1)}% of requests (target 90, full-text search ${peer.toFixed(1)})`,
    );
    const [own, bare] = [median(recalling), median(embedding)];
    report(
      own <= 2 * bare,
      `recall takes ${(own / bare).toFixed(2)} times the embedding of the request: ${own.toFixed(1)} ms and ${bare.toFixed(1)} ms (target 2)`,
    );
    const unrelated = [];
    for (const { messages } of conversationsOf("unrelated").unseen)
      unrelated.push((await recall(messages[0].content)).length === 0);
    console.log(`${percent(unrelated).toFixed(0)}% of ${unrelated.length} unrelated requests get no note`);
  } finally {
    await overrule.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

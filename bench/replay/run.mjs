// A replay over 100,000 traces as the reviewer edits, over HTTP, beside a SQL count with the same condition.
import { strictEqual } from "node:assert";
import { fill } from "../captured.mjs";
import { withDatabase, withRuntime } from "../on-postgres.mjs";
import { inTurns, report, timed } from "../report.mjs";
import { kind } from "../workflow.mjs";

const atLeast = (fact, value) => ({ fact, op: "atLeast", value });
const among = (fact, ...value) => ({ fact, op: "in", value });
const ACTIVE = [
  { trigger: [among("category", "category3")], action: { decision: "deny" } },
  { trigger: [atLeast("refunds", 7), { fact: "insured", op: "is", value: false }], action: { decision: "escalate" } },
];

await withDatabase(({ url, sql }) =>
  withRuntime(url, async ({ client }) => {
    await fill(client, 100_000, 1);
    await sql`vacuum analyze`;
    for (const draft of ACTIVE) {
      const { lesson } = await client("POST /v1/lessons", { kind: kind.name, lesson: draft });
      await client("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "bench" });
    }

    // A finished lesson, and the broad one that it is while the reviewer is still typing.
    for (const delays of [5, 0]) {
      const lesson = {
        trigger: [among("tier", "tier2", "tier3"), atLeast("delays", delays)],
        action: { decision: "approve" },
      };
      const replay = async () => (await client("POST /v1/lessons/replay", { kind: kind.name, lesson })).replay;
      const count = () => sql`select count(*)::int from overrule.traces where tenant = 'default' and kind = ${kind.name}
        and facts->>'tier' in ('tier2', 'tier3') and (facts->>'delays')::numeric >= ${delays}`;
      const [{ fixed, broken, agrees, missed }, [{ count: matching }]] = [await replay(), await count()];
      strictEqual(fixed + broken + agrees + missed, matching);

      const milliseconds = (work) => async () => (await timed(work)).seconds * 1000;
      const [own, plain] = await inTurns(31, milliseconds(replay), milliseconds(count));
      console.log(
        `${matching.toLocaleString("en")} matching: replay ${own.toFixed(1)} ms; SQL count ${plain.toFixed(1)} ms`,
      );
      report(own / plain <= 2, `${(own / plain).toFixed(2)} times the count's time (target 2)`);
    }
  }),
);

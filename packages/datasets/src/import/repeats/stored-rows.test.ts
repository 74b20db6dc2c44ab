import { expect, it } from "vitest";
import { newFolder } from "../../../../../test/databases.ts";
import { times } from "../../../../../test/expense.ts";
import { read } from "../../../../../test/import.ts";
import { useRuntime } from "../../../../../test/runtime.ts";
import { Findings } from "../findings.ts";
import { newDecisions } from "./new-decisions.ts";
import { rowOf, storedBatches } from "./stored-rows.ts";

const app = useRuntime(async () => newFolder(), []);
const month = (first, count) => ["n,x,decided", ...times(count, (n) => `c${first + n},${first + n},pay`)].join("\n");

it("reads only the stored decisions that a file may repeat, and the newest", async () => {
  const ignore = ["n"];
  const { kind } = await read(month(0, 10), { ignore });
  await app.admin("POST /v1/kinds", { spec: kind });
  for (const first of [0, 600, 1200]) {
    await app.send((await read(month(first, 600), { ignore, known: kind })).traces);
    app.ahead += 1000;
  }

  async function check(file, options, recentRows = 0) {
    let fetched = 0;
    const client = async (route, input) => {
      const answer = await app.admin(route, input);
      fetched += answer.traces?.length ?? 0;
      return answer;
    };
    const { past } = await read(file, { ...options, known: kind });
    await storedBatches(
      client,
      past,
      Array.from(past.traces(), (trace) => rowOf(past, trace, false)),
      recentRows,
    );
    const { count } = await newDecisions(app.admin, past, options, new Findings("file.csv"));
    return { count, fetched };
  }
  expect(await check(month(5000, 20), { ignore })).toEqual({ count: 20, fetched: 0 });
  expect(await check(month(5000, 20), { ignore }, 600)).toEqual({ count: 20, fetched: 600 });
  expect(await check(month(600, 600), { ignore })).toEqual({ count: 0, fetched: 600 });
  expect(await check(month(1200, 610), { ignore })).toEqual({ count: 10, fetched: 600 });
  await expect(check(month(600, 600), { id: "n" })).rejects.toThrow("with other column options");
});

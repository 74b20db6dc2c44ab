import { existsSync } from "node:fs";
import { sql } from "drizzle-orm";
import { afterEach, expect, it, vi } from "vitest";
import { newFolder, scratchPath } from "../../../../test/databases.ts";
import { openStore } from "./open.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

it("refuses a folder that would not last, unless told that it does", async () => {
  vi.stubEnv("K_SERVICE", "shop");
  const folder = scratchPath();
  await expect(openStore({ folder })).rejects.toThrow(/Cloud Run.*DATABASE_URL.*OVERRULE_DATA_DIR_LASTS=1/);
  expect(existsSync(folder)).toBe(false);
  vi.stubEnv("OVERRULE_DATA_DIR_LASTS", "1");
  await (await openStore(newFolder())).close();
});

it("stops growing when the same rows are written again and again", async () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  const { db, close } = await openStore(newFolder());
  const size = async () => {
    const { rows } = await db.execute(
      sql`select pg_table_size('churn') + (select sum(size) from pg_ls_waldir()) as size`,
    );
    return Number(rows[0].size);
  };
  await db.execute(sql`create table churn (words text)`);
  await db.execute(sql`insert into churn select repeat('x', 1000) from generate_series(1, 17000)`);
  const sizes = [];
  for (let round = 0; round < 6; round++) {
    const before = (await db.execute(sql`select checkpoint_lsn from pg_control_checkpoint()`)).rows;
    await db.execute(sql`update churn set words = repeat(${String(round)}, 1000)`);
    await vi.waitFor(async () => {
      vi.advanceTimersByTime(10_000);
      expect((await db.execute(sql`select checkpoint_lsn from pg_control_checkpoint()`)).rows).not.toEqual(before);
    }, 30_000);
    sizes.push(await size());
  }
  await close();
  // Left alone, each round adds 37 MB.
  expect(sizes[5] - sizes[1]).toBeLessThan(50 * 2 ** 20);
});

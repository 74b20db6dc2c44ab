import { stripVTControlCharacters } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { startCliOnTerminal } from "../../../../test/cli.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { useServed } from "../../../../test/served.ts";

const app = useRuntime(useDatabase());
const served = useServed(app);
const [DOWN, ENTER, CTRL_C] = ["\x1b[B", "\r", "\x03"];

it("says what to use where there is no terminal", async () => {
  const refused = await served.overrule("review");
  expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("overrule lessons approve") });
});

it.runIf(process.platform === "linux")(
  "approves, explains what it cannot, rejects, and keeps all at Ctrl-C",
  async () => {
    const by = (n) => ({ actor: `person ${n % 3}`, reason: "long trip \x1b]0;retitled\x07" });
    await app.send(
      times(9, (n) => decided("pay", { total: 900 + n }, by(n))),
      times(6, (n) => decided("query", { total: 900 + n, nights: 1, hasReceipt: false }, by(n))),
      times(9, (n) => decided("refuse", { total: 900 + n, nights: 2 })),
    );
    await app.propose(LONG_TRIPS);
    await app.propose({ trigger: [{ fact: "hasReceipt", op: "is", value: false }], action: { decision: "query" } });
    for (const decision of ["pay", "query"])
      await app.propose({
        trigger: [
          { fact: "nights", op: "below", value: 3 },
          { fact: "hasReceipt", op: "is", value: true },
        ],
        action: { decision },
      });

    const env = { OVERRULE_URL: served.url(), OVERRULE_KEY: await served.key("reviewer") };
    const { child, output, done } = startCliOnTerminal(env, "review");
    onTestFinished(() => void child.kill());
    let read = 0;
    /** Waits for a question, and answers it. Returns all that was shown since the last answer. */
    async function answer(question, keys) {
      const shown = () => stripVTControlCharacters(output.stdout.slice(read));
      await expect.poll(shown, { timeout: 100_000 }).toContain(question);
      const text = shown().replace(/[\s│]+/g, " ");
      read = output.stdout.length;
      child.stdin.write(keys);
      return text;
    }

    const first = await answer("What do you do with L1?", DOWN + ENTER);
    expect(first).toMatch(/1 of 4 .*When nights is at least 4.*Replay pass: fixes 9.*Policy .*Evidence .*long trip/);
    await answer("lawful and within the policy?", "y");
    await answer("Your name", `Ada${ENTER}`);

    await answer("What do you do with L2?", DOWN + ENTER);
    await app.admin("POST /v1/lessons/{id}/versions/{version}/reject", { id: "L2", version: 1, as: "Ravi" });
    await answer("lawful and within the policy?", "y");

    const third = await answer("What do you do with L3?", DOWN + ENTER);
    expect(third).toMatch(/Your decision was not applied\. Lesson L2 .*It would have broken.*fails its replay/);
    expect(third).not.toContain("Approve");
    await answer("Why?", DOWN + ENTER);
    await answer("What do you do with L4?", CTRL_C);

    const { code, stdout } = await done;
    expect(code).toBe(0);
    expect(stdout).toContain("1 approved, 1 rejected, 1 left for next time.");
    expect(stdout).not.toContain("\x1b]");
    expect((await app.lessons()).map(({ status, changedBy }) => [status, changedBy])).toEqual([
      ["active", "Ada"],
      ["rejected", "Ravi"],
      ["rejected", "Ada"],
      ["proposed", null],
    ]);
    expect((await served.overrule("lessons", "show", "L1")).stdout).toMatch(/Status +Approved by Ada on \d{4}-/);
  },
);

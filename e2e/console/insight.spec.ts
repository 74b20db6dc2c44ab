import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { GOLD, history } from "./refund.ts";

const HOSTILE = `<img src=x onerror="window.hacked=1"> '); drop table traces; --`;
const HOUR = 3_600_000;

const STEPS = [
  { by: "agent", type: "tool", name: "lookUpOrder", status: "done" },
  { by: "agent", type: "tool", name: "fetchCarrierStatus", status: "failed" },
  { by: "agent", type: "proposal", name: "deny" },
  { by: "person", type: "step", name: "carrier" },
  { by: "person", type: "decision", name: "approve" },
].map((step, index) => ({ ...step, id: `s${index}` }));

const send = (host, traces) => host.admin("POST /v1/traces", { traces });

/** Four weeks of decisions, and the lesson that they bear out, approved. */
async function learned(host) {
  const past = history(240).map((trace, index) => ({
    ...trace,
    decidedAt: new Date(Date.now() - (240 - index) * 2.9 * HOUR).toISOString(),
  }));
  await send(host, past);
  const { lesson } = await host.admin("POST /v1/lessons", { kind: "refund", lesson: GOLD });
  await host.admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, as: "Quinn Adler" });
  return { id: lesson.id, version: lesson.version };
}

const gold = (id, rest) => ({ ...history(3)[2], id, caseId: `R-${id}`, ...rest });

test("a reviewer finds a bad correction, marks it, sees that in the audit log, and undoes it", async ({
  host,
  page,
}) => {
  await learned(host);
  const rationale = "The amount is above the $2,000 limit.";
  const objections = [{ cause: "contradicts", lesson: { id: "L1", version: 1 } }];
  const firstAttempt = { proposed: { decision: "escalate" }, objections };
  const checked = { outcome: "stopped", objections: [{ cause: "unavailable", lesson: null }], firstAttempt };
  await send(host, [
    gold("a/b?c", {
      checked,
      reason: `A $5,000 parcel was stolen ${HOSTILE}`,
      actorName: HOSTILE,
      actor: "x",
      steps: STEPS,
      rationale,
    }),
  ]);
  await host.open(page, "corrections");
  const rows = page.getByRole("region", { name: "Ledger" }).locator("tbody tr");
  await expect(rows).toHaveCount(25);
  await expect(rows.nth(1)).toContainText(/proposed to deny.*Loyal gold.*turns on customer tier.*Approve.*Fixed/);
  await look(page, "corrections");

  await page.getByLabel("Person").selectOption("Tom");
  await expect(rows).toHaveCount(20);
  await page.getByLabel("Person").selectOption("");
  await page.getByRole("link", { name: "Older" }).click();
  await expect(rows.first()).toContainText("R-1142");
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await page.getByRole("link", { name: "clear the filters" }).click();
  await page.getByRole("searchbox").fill("r-1002");
  await expect(rows).toHaveText([/R-1002/]);
  await page.getByRole("searchbox").fill("5000");
  await expect(rows).toHaveText([/\$5,000 parcel/]);
  await page.getByRole("searchbox").fill("parcels '); drop table");
  await expect(rows).toHaveCount(1);
  await expect(rows).toContainText(HOSTILE);

  await rows.getByRole("link").first().click();
  await expect(page.getByRole("region", { name: "Timeline" }).getByRole("listitem")).toContainText([
    "The agent called “look up order”",
    "Failed",
    "The agent proposed to deny",
    `${HOSTILE} chose to open the carrier's record`,
    "decided to approve",
  ]);
  await expect(page.getByText("A gate might apply")).toContainText("Stopped");
  await expect(page.getByText("The agent first proposed")).toHaveText(/^Second attempt.*escalate, and L1 objected/);
  await look(page, "correction");
  await page.getByRole("button", { name: "Mark as not evidence" }).click();
  await page.getByLabel("Why").selectOption("It was a test");
  await page.getByRole("button", { name: "Mark it" }).click();
  const diagnosis = page.getByRole("region", { name: "Diagnosis" });
  await expect(diagnosis).toContainText("Replay and the distiller leave it out");

  await page.getByRole("link", { name: "Audit log" }).click();
  const entries = page.getByRole("region", { name: "Entries" }).getByRole("listitem");
  await expect(entries.first()).toContainText(/Ravi Menon ruled that .* is not evidence.It was a test/);
  await look(page, "audit");
  await page.getByLabel("Person").selectOption("Ravi Menon");
  await expect(entries).toHaveCount(1);
  await entries.getByRole("link").click();
  await page.getByRole("button", { name: "Count as evidence again" }).click();
  await expect(diagnosis).toContainText("An active lesson gets this case right");
  expect(await page.evaluate("window.hacked")).toBeUndefined();
});

test("results load their charts on opening, and claim an effect only from a holdout", async ({ host, page }) => {
  const charts = [];
  page.on("request", (request) => request.url().includes("/plot-") && charts.push(request.url()));
  await host.open(page, "results");
  await expect(page.getByText("Nobody decided on a proposal in this period")).toBeVisible();
  expect(charts).toEqual([]);

  const lesson = await learned(host);
  const effects = page.getByRole("region", { name: "Each lesson’s effect" });
  await page.reload();
  await expect(effects).toContainText("Not measured");
  await host.admin("POST /v1/lessons/{id}/versions/{version}/holdout", { ...lesson, share: 0.3 });
  await page.reload();
  await expect(effects).toContainText("Too few cases yet");

  const given = { recalled: [lesson], proposed: { decision: "approve" } };
  await send(
    host,
    Array.from({ length: 40 }, (_, index) => gold(`h${index}`, index < 12 ? { holdout: [lesson] } : given)),
  );
  await page.reload();
  await expect(effects).toContainText("+100 points (95% interval +73 to +100) Helps");
  const success = page.getByRole("region", { name: "First-attempt success" });
  await expect(success).toContainText("74% of 280 decided proposals");
  await expect(success.locator(".recharts-line-curve")).toBeVisible();
  expect(charts).not.toEqual([]);
  await expect(effects).toContainText("Obeyed 100% at the first attempt (28 of 28)");
  const ignoring = (id) => gold(id, { recalled: [lesson], decided: undefined, reason: undefined });
  await send(host, ["i1", "i2", "i3", "i4"].map(ignoring));
  await page.reload();
  await expect(effects).toContainText(/Obeyed 88%.*Often ignored Raise its level to verify.*train an adapter/);
  await look(page, "results");
  await success.getByText("Show as a table").click();
  await expect(success.getByRole("row")).toHaveCount(31);
  await effects.getByRole("link").click();
  await expect(page.getByRole("article", { name: "Lesson L1" })).toContainText("Without: 0 of 12");
});

test("the preflight says what is missing, and that a lesson never reaches the agent", async ({ host, page }) => {
  await learned(host);
  await send(
    host,
    ["a", "b", "c"].map((id) => gold(id)),
  );
  await host.open(page, "preflight");
  await expect(page.getByRole("region", { name: "Capabilities" }).getByRole("listitem")).toHaveCount(5);
  await expect(page.getByRole("region", { name: "Not reaching the agent" })).toContainText(
    /L1: Approve.*overrule.middleware/,
  );

  await host.distill();
  await host.admin("POST /v1/jobs", { kind: "refund" });
  host.ahead = 16 * 60_000;
  await page.reload();
  await expect(page.getByText("1 job is waiting, and no distiller has asked for work")).toBeVisible();
  await expect(page.getByRole("region", { name: "Warnings" }).getByRole("listitem")).toHaveText([
    /1 distil job has been waiting for 1\d minutes/,
    /overdue:.*"nudges" by 1\d minutes/,
  ]);
  await look(page, "preflight");
});

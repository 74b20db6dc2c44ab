import { expect } from "@playwright/test";
import { build } from "esbuild";
import { violationsOn } from "../axe.ts";
import { look, test } from "../console/host.ts";
import { replyWith, ticket } from "./ticket.ts";

const DAYS = ["Monday", "3 March", "tomorrow"];
const answered = (index, draft, sent, rest) => ({
  id: `t${index}`,
  kind: "ticket",
  caseId: `T-${100 + index}`,
  subject: `customer-${index}`,
  actor: ["Tom", "Noor"][index % 2],
  facts: { topic: "delivery", threatensToLeave: false },
  proposed: { decision: "send", reply: replyWith(draft) },
  decided: { decision: "send", reply: replyWith(sent) },
  ...rest,
});

test("an edit on the page becomes a difference, a lesson, and smaller edits", async ({ host, page, context }, info) => {
  await host.admin("POST /v1/kinds", { spec: ticket.spec });
  const past = Array.from({ length: 20 }, (_, index) =>
    answered(index, `It will arrive by ${DAYS[index % 3]}.`, "It is on its way."),
  );
  await host.admin("POST /v1/traces", { traces: past });

  await test.step("A clerk edits the draft", async () => {
    const { outputFiles } = await build({
      entryPoints: ["e2e/drafts/desk.tsx"],
      outdir: "unused",
      write: false,
      bundle: true,
      format: "esm",
      jsx: "automatic",
    });
    const desk = await context.newPage();
    await desk.route(`${host.url}/page.js`, (route) =>
      route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text }),
    );
    await host.signIn(context, "maya");
    await desk.request.post(`${host.url}/overrule/v1/consent`, { data: { granted: true } });
    await host.open(desk);
    await desk.getByRole("button", { name: "Draft a reply" }).click();
    await expect(desk.getByRole("blockquote")).toContainText("It will arrive by Friday.");
    await desk.getByRole("button", { name: "Edit" }).click();
    await expect(desk.getByLabel("Reply")).toBeFocused();
    await desk.getByLabel("Reply").fill(replyWith("It is on its way."));
    expect(await violationsOn(desk, { within: ".ovr" })).toEqual([]);
    await desk.screenshot({ path: info.outputPath("form.png") });
    await desk.getByRole("button", { name: "Send", exact: true }).click();
    await desk.getByRole("button", { name: "Capture is on" }).click();
    const panel = desk.getByRole("region", { name: "What is sent" });
    await expect(panel).toContainText("Last sent");
    await expect(panel).toContainText("removed: will arrive by Friday.");
    await expect(panel).toContainText("threatens to leave (judged)");
    await expect(panel).not.toContainText("Thank you for writing");
    await desk.screenshot({ path: info.outputPath("panel.png") });
    await host.signIn(context, "ravi");
  });

  await test.step("The reviewer reads the edits behind the lesson, and then its effect", async () => {
    await host.distill();
    const { lessons } = await host.admin("GET /v1/lessons", {});
    await host.admin("POST /v1/lessons/approve", { lessons, lawful: true, as: "Ravi" });
    const later = [30, 31, 32].map((index) =>
      answered(index, "It is on its way.", "It is on its way.", { recalled: lessons }),
    );
    await host.admin("POST /v1/traces", { traces: later });
    await host.open(page, "lessons/L1/1");
    const lesson = page.getByRole("article", { name: "Lesson L1" });
    await expect(lesson).toContainText("write “is on its way” instead of “will arrive by [date]”");
    await expect(lesson.getByRole("deletion").filter({ hasText: "Friday" })).toHaveText("will arrive by Friday.");
    await expect(lesson).toContainText("threatens to leave (judged)");
    await expect(lesson.getByRole("row", { name: /Without it 21 21 1\d/ })).toBeVisible();
    await expect(lesson.getByRole("row", { name: "With it 3 0 0%" })).toBeVisible();
    await look(page, "phrase");
  });

  await test.step("Prose is marked as not replayed", async () => {
    const lesson = { trigger: [], action: { decision: null }, guidance: { prose: "Do not promise a delivery date." } };
    await host.admin("POST /v1/lessons", { kind: "ticket", lesson, as: "Quinn" });
    await host.open(page, "lessons/L2/1");
    await expect(page.getByRole("region", { name: "Replay" })).toContainText("Not replayed");
    await page.getByRole("button", { name: /^Approve/ }).click();
    await expect(page.getByLabel("I accept that it is untested")).toBeVisible();
    await page.screenshot({ path: info.outputPath("prose.png") });
  });
});

import { createClient } from "@overrule/client";
import { expect, it, onTestFinished, vi } from "vitest";
import { envOf, runCli, startCli } from "../../../../test/cli.ts";
import { newFolder } from "../../../../test/databases.ts";
import { codeIn, startMailServer } from "../../../../test/mail-server.ts";

it("lets an admin set up a person's nudges, through the channels of the server that holds the folder", async () => {
  const mail = await startMailServer();
  onTestFinished(mail.close);
  const env = envOf(newFolder());
  const channel = { OVERRULE_SMTP_URL: mail.url, OVERRULE_MAIL_FROM: "overrule@host.test" };
  const server = startCli({ ...env, ...channel, OVERRULE_PUBLIC_URL: "http://host.test" }, "serve", "--port", "0");
  onTestFinished(() => server.child.kill() && server.done);
  const url = await vi.waitUntil(() => server.output.stdout.match(/http:\S+/)?.[0], { timeout: 200_000 });
  const key = (await runCli(env, "keys", "create", "--role", "reviewer", "--person", "ravi")).stdout.trim();

  const digest = ["--when", "Mondays at 8:30", "--time-zone", "Asia/Kolkata", "--yes"];
  const unasked = await runCli(env, "schedules", "set", "digest", "--when", "weekends at 7pm");
  expect(unasked.stderr).toMatch(/At 19:00, only on Sunday and Saturday \(UTC\).*Nothing was saved/s);
  const set = await runCli(
    env,
    "nudges",
    "set",
    "ravi",
    "--channel",
    "email",
    "--address",
    "ravi@host.test",
    ...digest,
  );
  expect(set.stdout, set.stderr).toMatch(/At 08:30, only on Monday \(Asia\/Kolkata\).*Waiting for the code/s);
  const { digest: usual } = await createClient({ url, key })("POST /v1/nudges", { code: codeIn(mail.mails[0].text) });
  expect([unasked.code, usual.cron]).toEqual([1, "0 9 * * 1-5"]);
  const subscriptions = JSON.parse((await runCli(env, "nudges", "list", "--json")).stdout);
  expect(subscriptions).toMatchObject([{ person: "ravi", confirmed: true, mode: "digest" }]);
  expect(server.output.stderr).not.toContain("ravi@");
}, 240_000);

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createWhatsAppAdapter } from "@chat-adapter/whatsapp";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { startMailServer } from "../../../../test/mail-server.ts";
import { listen } from "../listen.ts";
import { notifiers, nudgingFrom } from "./notifiers.ts";

const CAPTURED =
  "Pay $1,200.50 <b>now</b> @everyone <!channel> <@U1> [here](https://shop.test/x) www.shop.test *a* `b` /start {{emoji:fire}}";
const link = (token) => `http://host.test/v1/nudges/open#${token.repeat(40)}`;
const question = (about, token = "a") => ({ type: "approve", question: "Approve lesson L1?", about, url: link(token) });
const messageTo = (address, questions = [question(CAPTURED)]) => ({
  id: "m1",
  type: "alert",
  tenant: "default",
  person: "ravi",
  address,
  subject: "Overrule: Approve lesson L1?",
  notes: [],
  questions,
  consoleUrl: "http://host.test/#/inbox",
  stopUrl: link("f"),
});

const SECRET = `whsec_${randomBytes(32).toString("base64")}`;
/** What each service answers, by its documentation. */
const ANSWERS = {
  "/hook": {},
  "/whatsapp/v25.0/42/messages": { messages: [{ id: "wamid.1" }] },
  "/slack/conversations.open": { ok: true, channel: { id: "D1" } },
  "/slack/chat.postMessage": { ok: true, ts: "1.1" },
  "/telegram/bott0ken/sendMessage": { ok: true, result: { message_id: 1, date: 1, chat: { id: 7, type: "private" } } },
  "/discord/users/@me/channels": { id: "55" },
  "/discord/channels/55/messages": { id: "1" },
};

let mail;
let standIn;
let channels;
let calls;
let refusal;
const send = (name, message) => channels[name].send(message, new AbortController().signal);

beforeAll(async () => {
  mail = await startMailServer();
  async function answer(request) {
    const { pathname: path } = new URL(request.url);
    const [headers, raw] = [Object.fromEntries(request.headers), await request.text()];
    const body = raw.startsWith("{") ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw));
    calls.push({ path, headers, raw, body });
    return refusal?.() ?? Response.json(ANSWERS[path]);
  }
  standIn = await listen(answer, "127.0.0.1", 0);
  const bot = (name) => ({
    [`OVERRULE_${name}_TOKEN`]: "t0ken",
    [`OVERRULE_${name}_URL`]: `${standIn.url}/${name.toLowerCase()}`,
  });
  ({ channels } = nudgingFrom({
    OVERRULE_PUBLIC_URL: "http://host.test",
    OVERRULE_SMTP_URL: mail.url,
    OVERRULE_MAIL_FROM: "Overrule <overrule@host.test>",
    OVERRULE_WEBHOOK_URL: `${standIn.url}/hook`,
    OVERRULE_WEBHOOK_SECRET: SECRET,
    ...bot("SLACK"),
    ...bot("TELEGRAM"),
    ...bot("DISCORD"),
  }));
  for (const channel of Object.values(channels)) await channel.load?.();
}, 120_000);
afterAll(() => Promise.all([mail.close(), standIn.close()]));
beforeEach(() => {
  calls = [];
  refusal = undefined;
});

it("mails one person, with captured text as text and in no header", async () => {
  await send("email", messageTo("ravi@host.test"));
  const [{ to, headers, text, html }] = mail.mails;
  expect(to).toEqual(["ravi@host.test"]);
  expect(headers).toContain(`List-Unsubscribe: <${link("f")}>`);
  expect(headers).not.toContain("everyone");
  expect(html).toContain("Pay $1,200.50 &lt;b&gt;now&lt;/b&gt;");
  expect(html.match(/(?<=href=")[^"]+/g)).toEqual([link("a"), "http://host.test/#/inbox", link("f")]);
  expect(text).toContain(link("a"));
  expect(text + html).not.toContain("shop.test");
  await expect(send("email", messageTo("nobody@host.test"))).rejects.toThrow("No such mailbox");
});

async function mailerTo(options) {
  const server = await startMailServer(options);
  onTestFinished(server.close);
  const { send } = notifiers.email({ url: server.url, from: "Overrule <overrule@host.test>" });
  return { mails: server.mails, send: (signal) => send(messageTo("ravi@host.test"), signal) };
}

it("counts a mail as sent where the server has it and is slow to say so", async () => {
  const waiting = new AbortController();
  const { mails, send } = await mailerTo({ pause: { afterData: () => sleep(200, waiting.abort()) } });
  await send(waiting.signal);
  expect(mails).toMatchObject([{ headers: expect.stringContaining("Message-ID: <m1@host.test>") }]);
});

it("does not deliver a mail that it has reported as failed", async () => {
  const waiting = new AbortController();
  let onClose;
  const closed = new Promise((resolve) => {
    onClose = resolve;
  });
  const { mails, send } = await mailerTo({ onClose, pause: { beforeData: () => sleep(50, waiting.abort()) } });
  await expect(send(waiting.signal)).rejects.toThrow();
  await closed;
  expect(mails).toEqual([]);
});

it("sends ten mails on no more than three connections at once", async () => {
  const open = { now: 0, most: 0 };
  const pause = {
    beforeData() {
      open.most = Math.max(open.most, ++open.now);
      return sleep(30);
    },
    afterData: () => open.now--,
  };
  const { mails, send } = await mailerTo({ pause });
  await Promise.all(Array.from({ length: 10 }, () => send(new AbortController().signal)));
  expect(mails).toHaveLength(10);
  expect(open.most).toBeLessThanOrEqual(3);
});

it("sends through any Chat SDK adapter, and through WhatsApp's only as it is told to", async () => {
  const account = { accessToken: "t0ken", appSecret: "unused", verifyToken: "unused", phoneNumberId: "42" };
  const adapter = createWhatsAppAdapter({ ...account, apiUrl: `${standIn.url}/whatsapp`, apiVersion: "v25.0" });
  const through = (template) => notifiers.chat({ adapter, label: "WhatsApp", template });
  const { signal } = new AbortController();
  expect(() => through(undefined)).toThrow("last 24 hours");
  expect(() => notifiers.chat({ adapter: { postMessage() {} }, label: "GitHub" })).toThrow("no direct messages");

  await through(false).send(messageTo("15550100"), signal);
  expect(calls.splice(0)).toMatchObject([
    { body: { to: "15550100", text: { body: expect.stringContaining(link("a")) } } },
  ]);

  const questions = [question(CAPTURED), question("word ".repeat(300), "b")];
  await through({ name: "nudge", language: "en" }).send(messageTo("15550100", questions), signal);
  expect(calls[0].body).toMatchObject({ to: "15550100", template: { name: "nudge", language: { code: "en" } } });
  const texts = calls.map(({ body }) => body.template.components[0].parameters[0].text);
  for (const text of texts) expect(text).toMatch(/^[^\n@<]{1,900}$/);
  for (const token of "abf") expect(texts.join()).toContain(link(token));
});

it("signs a webhook, and follows no redirect", async () => {
  await send("webhook", messageTo("ravi"));
  const [{ raw, headers }] = calls;
  expect(new Webhook(SECRET).verify(raw, headers)).toMatchObject({
    type: "nudge.alert",
    data: { person: "ravi", questions: [{ about: CAPTURED, url: link("a") }] },
  });
  expect(headers["webhook-id"]).toBe("m1");
  expect(() => new Webhook(SECRET).verify(raw.replace("ravi", "ada"), headers)).toThrow();

  refusal = () => Response.redirect(`${standIn.url}/elsewhere`, 307);
  await expect(send("webhook", messageTo("ravi"))).rejects.toMatchObject({ code: "HTTP 307" });
  expect(calls.map(({ path }) => path)).toEqual(["/hook", "/hook"]);
});

const DISCORD_ID = "80351110224678912";

it.each([
  ["slack", "U024BE7LH", { users: "U024BE7LH" }, { channel: "D1", unfurl_links: "false" }],
  ["telegram", "7", { chat_id: "7" }, {}],
  ["discord", DISCORD_ID, { recipient_id: DISCORD_ID }, {}],
])(
  "writes to a person in %s, with no mention, link or markup from captured text",
  async (name, address, first, last) => {
    await send(name, messageTo(address));
    expect(calls[0].body).toMatchObject(first);
    expect(JSON.stringify(calls[0])).toContain("t0ken");
    const { body } = calls.at(-1);
    expect(body).toMatchObject(last);
    expect(body.parse_mode).toBeUndefined();
    const text = body.text ?? body.content;
    for (const token of "af") expect(text).toContain(link(token));
    const captured = text.split("\n").find((line) => line.startsWith("Pay $1,200.50"));
    expect(captured).toContain("everyone");
    expect(captured).not.toMatch(/[@<>*`{]|\]\(|:\/\/|shop\.test| \/start/);

    calls = [];
    refusal = () => Response.json({ ok: false, error: "down" }, { status: 500 });
    await expect(send(name, messageTo(address))).rejects.toThrow();
    expect(calls).toHaveLength(1);
  },
);

it("loses no link to Discord's limit on length", async () => {
  const questions = [..."01234567"].map((token) => question("word ".repeat(50), token));
  await send("discord", messageTo(DISCORD_ID, questions));
  const texts = calls.slice(1).map(({ body }) => body.content);
  expect(texts).toHaveLength(2);
  for (const token of "01234567f") expect(texts.join()).toContain(`<${link(token)}>`);
});

it.each([
  ["email", "ravi@host.test", ["a@host.test, b@host.test", "a@host.test\r\nBcc: b@host.test", "Ravi"]],
  ["webhook", "ravi", ["http://host.test/hook"]],
  ["slack", "U024BE7LH", ["C024BE7LH", "U024BE7LH,U024BE7LI", "#general"]],
  ["telegram", "7", ["-1001", "@everyone"]],
  ["discord", DISCORD_ID, ["ravi", `${DISCORD_ID}/messages`]],
])("takes one person's address for %s, and nothing else", (name, good, bad) => {
  expect([good, ...bad].filter(channels[name].accepts)).toEqual([good]);
});

it("has no channel unless one is set up, and names what a half-set one lacks", () => {
  expect(nudgingFrom({ OVERRULE_PUBLIC_URL: "http://host.test", SLACK_BOT_TOKEN: "t0ken" })).toBeUndefined();
  expect(() => nudgingFrom({ OVERRULE_SMTP_URL: mail.url })).toThrow("OVERRULE_MAIL_FROM");
  expect(() => nudgingFrom({ OVERRULE_SLACK_TOKEN: "t0ken" })).toThrow("OVERRULE_PUBLIC_URL");
  expect(() => notifiers.webhook({ url: standIn.url, secret: "short" })).toThrow("whsec_");
});

import { OverruleError } from "@overrule/core";
import { nudges, subscriptions } from "@overrule/db";
import { and, eq, isNull } from "drizzle-orm";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { html } from "hono/html";
import { hasRole } from "../../access/roles.ts";
import { hashOf } from "../../access/secrets.ts";
import { record } from "../../audit/record.ts";
import type { Caller, Context } from "../../context.ts";
import { logFailure } from "../../log.ts";
import type { Store } from "../../store/store.ts";
import { consoleLink } from "../links.ts";
import { currentRoles, findSubscriptions } from "../subscriptions.ts";
import type { Dialogue, Given, Opened } from "./dialogue.ts";
import { lessonDialogue } from "./lesson.ts";
import { form, opening, page } from "./page.ts";
import { STOPPED, stopDialogue } from "./stop.ts";
import { whyDialogue } from "./why.ts";

const MAX_FORM_BYTES = 64 * 1024;

const DIALOGUES = { approve: lessonDialogue, still_right: lessonDialogue, why: whyDialogue, stop: stopDialogue };

const gone = () => new OverruleError(410, "link_gone", "This link has expired, or is not whole.");
const used = () => new OverruleError(410, "link_used", "This link has been answered, and works only once.");

interface Wiring {
  store(): Promise<Store>;
  contextOf(caller: Caller): Promise<Context>;
  consoleUrl: string;
}

/** Returns undefined for an unknown link, such as one whose subscription was deleted. */
async function open({ store, contextOf }: Wiring, token: string) {
  const { db } = await store();
  const [nudge] = await db
    .select()
    .from(nudges)
    .where(eq(nudges.hash, hashOf(token)));
  if (!nudge) return undefined;
  if (nudge.type === "code") throw gone();
  const { tenant } = nudge;
  const outer = await contextOf({ tenant, roles: [], server: false });
  const [subscription] = await findSubscriptions(outer, eq(subscriptions.id, nudge.subscription));
  if (!subscription) return undefined;
  if (nudge.expiresAt <= outer.now) throw gone();

  // Unsubscribing needs no role.
  const roles = nudge.type === "stop" ? [] : [...(await currentRoles(outer, subscription))];
  const caller = { ...outer.caller, roles, session: { tenant, person: subscription.hostId, roles } };
  if (nudge.type !== "stop" && !hasRole(caller, ["capture", "reviewer"]))
    throw new OverruleError(403, "wrong_role", "You no longer have a role here, so you cannot answer this.");
  return { dialogue: DIALOGUES[nudge.type], opened: { context: { ...outer, caller }, nudge, subscription } };
}

/**
 * If two answers race, the lock on the lesson or trace lets one succeed. An identical second answer
 * gets the same confirmation, because a browser shows the response to the second of two taps.
 */
async function answerOnce(dialogue: Dialogue, opened: Opened, given: Given) {
  const { context, nudge, subscription } = opened;
  let done: string;
  try {
    if (nudge.answeredAt) throw used();
    done = await dialogue.answer(opened, given);
  } catch (error) {
    const isTooLate = OverruleError.is(error) && (error.status === 409 || error.status === 410);
    const repeated = isTooLate && (await dialogue.repeated?.(opened, given));
    if (!repeated) throw error;
    done = repeated;
  }
  const marked = await context.db
    .update(nudges)
    .set({ answeredAt: context.now })
    .where(and(eq(nudges.hash, nudge.hash), isNull(nudges.answeredAt)))
    .returning();
  const details = { channel: subscription.channel, lesson: nudge.lessonId, version: nudge.version };
  if (marked.length > 0) await record(context, "nudges.answered", details, nudge.person);
  return done;
}

/** The pages that a nudge links to. The token is the only credential, and cookies are ignored. */
export function replyRoutes(wiring: Wiring) {
  const toConsole = html`<p><a href="${wiring.consoleUrl}">Open the console</a></p>`;
  const refused = (message: string, status: number, title = "This cannot be answered") =>
    page(title, html`<p>${message}</p>${toConsole}`, status);
  const finished = (title: string) => page(title, html`<p>You can close this page.</p>${toConsole}`);

  async function reply({ token = "", ...given }: Record<string, string>) {
    const link = await open(wiring, token);
    // After a double tap on "Stop", the first request has already deleted the subscription and its
    // links.
    if (!link && given.answer === "stop") return finished(STOPPED);
    if (!link) throw gone();
    const { dialogue, opened } = link;
    if (opened.nudge.answeredAt && !given.answer) throw used();
    let problem: OverruleError | undefined;
    try {
      if (given.answer) return await finished(await answerOnce(dialogue, opened, given));
    } catch (error) {
      // If only the replay has changed, the page is shown again with the new replay. Otherwise
      // `ask` throws too.
      if (!OverruleError.is(error) || !(error.field || error.code === "lesson_changed")) throw error;
      problem = error;
    }
    const { context, nudge, subscription } = opened;
    try {
      const { title, body, fields } = await dialogue.ask(opened);
      const alert = problem && html`<p role="alert">${problem.message}</p>`;
      const whose = html`<small>This link was sent to ${subscription.address}, and answers for that person.</small>`;
      return await page(title, html`${alert}${body}${fields && [form(token, fields), whose]}`, problem?.status);
    } catch (error) {
      if (!OverruleError.is(error) || error.code !== "lesson_changed" || !nudge.lessonId) throw error;
      const toLesson = html`<a href="${consoleLink(context, "lessons", nudge.lessonId)}">Open it in the console</a>`;
      return page("This lesson has changed", html`<p>${error.message}</p><p>${toLesson}</p>`, error.status);
    }
  }

  const limit = bodyLimit({ maxSize: MAX_FORM_BYTES, onError: () => refused("That answer is too long.", 413) });
  return new Hono().get("/v1/nudges/open", opening).post("/v1/nudges/reply", limit, async (c) => {
    try {
      return await reply(Object.fromEntries(new URLSearchParams(await c.req.text())));
    } catch (error) {
      if (OverruleError.is(error) && error.status < 500)
        return refused(error.message, error.status, error.code === "link_used" ? "Already answered" : undefined);
      logFailure("A nudge could not be answered", error);
      return refused("Overrule failed on this. Open the link again in a moment.", 500);
    }
  });
}

import { html } from "hono/html";
import { consoleLink } from "../links.ts";
import { endSubscription } from "../subscriptions.ts";
import type { Dialogue } from "./dialogue.ts";

export const STOPPED = "The nudges have stopped";

export const stopDialogue: Dialogue = {
  ask: async ({ context }) => ({
    title: "Stop these nudges?",
    body: html`<p>Your address is deleted, and the links that were sent to it stop working.
      For fewer messages, <a href="${consoleLink(context, "nudges")}">choose a digest in the console</a>.</p>`,
    fields: html`<p><button name="answer" value="stop">Stop the nudges</button></p>`,
  }),

  async answer({ context, subscription }) {
    await endSubscription(context, subscription, subscription.person);
    return STOPPED;
  },
};

import type { Notifier, NudgeMessage } from "@overrule/core";
import { html } from "hono/html";
import { z } from "zod";
import { defangLinks } from "./escape.ts";
import { FOR_YOU_ALONE, paragraphsOf } from "./paragraphs.ts";
import { createSmtp, loadNodemailer, MAX_CONNECTIONS } from "./smtp.ts";

const htmlOf = ({ subject, notes, questions, consoleUrl, stopUrl }: NudgeMessage) => html`<!doctype html>
<html lang="en"><meta charset="utf-8"><title>${subject}</title>
<div style="max-width: 560px; padding: 8px; font: 15px/1.5 system-ui, sans-serif">
${notes.map((note) => html`<p>${note}</p>`)}
${questions.map(
  ({
    question,
    about,
    url,
  }) => html`<p style="margin: 0 0 12px; padding: 12px 16px; border: 1px solid #c9ccd4; border-radius: 8px">
<a href="${url}" style="font-weight: 600">${question}</a><br>${defangLinks(about)}</p>`,
)}
<p style="font-size: 13px">${questions.length > 0 && html`${FOR_YOU_ALONE}<br>`}
<a href="${consoleUrl}">Open the console</a> · <a href="${stopUrl}">Stop these messages</a></p>
</div></html>`;

/** `url` is the mail server's, such as "smtps://user:password@mail.example". */
export function email({ url, from }: { url: string; from: string }): Notifier {
  if (!/^smtps?:\/\/./.test(url)) throw new Error("The mail server's address must begin with smtp:// or smtps://.");
  if (!from?.includes("@")) throw new Error('E-mail needs a sender, such as "Overrule <overrule@shop.example>".');
  const sendMail = createSmtp(url);
  const domain = /@([a-z\d.-]+)[^@]*$/i.exec(from)?.[1] ?? "overrule.invalid";
  return {
    label: "E-mail",
    addressLabel: "Your e-mail address",
    accepts: (address) => z.email().safeParse(address).success,
    load: loadNodemailer,
    concurrency: MAX_CONNECTIONS,
    async send(message, signal) {
      const mail = {
        // The same on each attempt, so that a mailbox can drop the copy that a crash causes.
        messageId: `<${message.id}@${domain}>`,
        from,
        to: { name: "", address: message.address },
        subject: message.subject,
        text: paragraphsOf(message, defangLinks).join("\n\n"),
        html: String(await htmlOf(message)),
        headers: { "Auto-Submitted": "auto-generated" },
        list: { unsubscribe: message.stopUrl },
      };
      await sendMail(mail, signal);
    },
  };
}

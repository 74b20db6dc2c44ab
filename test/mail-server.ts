import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** One part of a mail, out of quoted-printable or base64. */
function partOf(raw, type) {
  const [, head, body] = raw.match(new RegExp(`Content-Type: ${type}(.*?)\r\n\r\n(.*?)\r\n----`, "s"));
  if (head.includes("base64")) return Buffer.from(body, "base64").toString();
  if (!head.includes("quoted-printable")) return body;
  return decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%"));
}

/** A real SMTP server on this machine. It has no mailbox "nobody". `pause` holds up its answers. */
export async function startMailServer({ pause = {}, ...options } = {}) {
  const mails = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 100,
    ...options,
    onMailFrom: (_, __, done) => Promise.resolve(pause.beforeData?.()).then(() => done()),
    onRcptTo: ({ address }, _, done) => done(address.startsWith("nobody@") ? new Error("No such mailbox") : null),
    async onData(stream, { envelope }, done) {
      const raw = await text(stream);
      mails.push({
        to: envelope.rcptTo.map(({ address }) => address),
        headers: raw.split("\r\n\r\n")[0].replace(/\r\n\s+/g, " "),
        text: partOf(raw, "text/plain"),
        html: partOf(raw, "text/html"),
      });
      await pause.afterData?.();
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  return {
    url: `smtp://127.0.0.1:${smtp.server.address().port}`,
    mails,
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

export const codeIn = (text) => text.match(/Your code is (\S+)/)[1];

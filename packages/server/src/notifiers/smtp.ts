import { PassThrough } from "node:stream";
import { loadOptional } from "@overrule/core";
import { bulkhead } from "cockatiel";
import type { SendMailOptions } from "nodemailer";

/** Microsoft 365 refuses a mailbox's fourth connection with "432 4.3.2". */
export const MAX_CONNECTIONS = 3;

/** The caller's signal ends the wait. These only close a connection that it has given up on. */
const TIMEOUTS = { connectionTimeout: 30_000, greetingTimeout: 60_000, socketTimeout: 300_000 };

export const loadNodemailer = () =>
  loadOptional("nodemailer", "E-mail", () => import(/* webpackIgnore: true */ "nodemailer"));

/**
 * Sends mail through one server, on at most three connections. Giving up never leads to a second copy: before the
 * server has the message, it is withheld and the send fails. After that it counts as sent, because a server that is
 * slow to confirm a message delivers it all the same (RFC 1047).
 */
export function createSmtp(url: string) {
  const connections = bulkhead(MAX_CONNECTIONS, Number.POSITIVE_INFINITY);

  return (mail: SendMailOptions, signal: AbortSignal) => {
    let isHandedOver = false;
    async function send() {
      const transport = (await loadNodemailer()).createTransport({ url, ...TIMEOUTS });
      signal.throwIfAborted();
      transport.use("stream", ({ message }, done) => {
        // Nodemailer reads this stream once the server has accepted the DATA command.
        message.processFunc((content) => {
          const body = new PassThrough().once("end", () => {
            isHandedOver = true;
          });
          const withhold = () => isHandedOver || body.destroy(new Error("The mail server was too slow."));
          if (signal.aborted) withhold();
          else signal.addEventListener("abort", withhold);
          return content.pipe(body);
        });
        done();
      });
      await transport.sendMail(mail).finally(() => transport.close());
    }
    return new Promise<void>((resolve, reject) => {
      signal.addEventListener("abort", () => (isHandedOver ? resolve() : reject(signal.reason)));
      connections.execute(send).then(resolve, reject);
    });
  };
}

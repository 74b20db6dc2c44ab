import type { Notifier } from "@overrule/core";
import { Webhook } from "standardwebhooks";

/** Posts every message to one receiver, signed as Standard Webhooks says. `secret` is "whsec_" and base64. */
export function webhook({ url, secret }: { url: string; secret: string }): Notifier {
  if (!URL.canParse(url) || !/^https?:/.test(url)) throw new Error("The webhook's address must begin with https://.");
  if (!/^whsec_[A-Za-z0-9+/]{32,}={0,2}$/.test(secret))
    throw new Error('The webhook\'s secret must be "whsec_" and then base64, as from `openssl rand -base64 32`.');
  const signer = new Webhook(secret);
  return {
    label: "Webhook",
    addressLabel: "Your name in the tool that receives it",
    // The address is only forwarded, so URLs are rejected: someone who enters one would expect it
    // to be called.
    accepts: (address) => !address.includes("://"),
    async send({ id, type, ...data }, signal) {
      const now = new Date();
      const body = JSON.stringify({ type: `nudge.${type}`, timestamp: now, data });
      const headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
        "webhook-signature": signer.sign(id, now, body),
      };
      const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
      await response.body?.cancel();
      if (!response.ok) throw Object.assign(new Error("The receiver refused it."), { code: `HTTP ${response.status}` });
    },
  };
}

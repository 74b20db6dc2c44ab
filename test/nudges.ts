import { beforeEach } from "vitest";
import { codeIn } from "./mail-server.ts";

const API = "http://host.test/api/overrule";

/** A host with two channels that keep what they are given. `host.roles` is its directory of people. */
export function nudgingHost() {
  const host = { sent: [], tried: [], roles: {}, fault: undefined };
  const channel = (fault) => ({
    label: "Pigeon",
    addressLabel: "Your loft",
    accepts: (address) => address.endsWith("loft"),
    async send(message) {
      host.tried.push(message);
      await fault();
      host.sent.push(message);
    },
  });
  host.nudges = {
    url: API,
    consoleUrl: "http://host.test/review",
    channels: { pigeon: channel(() => host.fault?.()), spare: channel(() => {}) },
    rolesOf: ({ person }) => host.roles[person] ?? [],
  };
  return host;
}

/** What people do with nudges, in a runtime that has `host.nudges`. */
export function useNudges(app, host) {
  beforeEach(() => {
    Object.assign(host, { sent: [], tried: [], roles: {}, fault: undefined });
    host.nudges.timeoutMs = 60_000;
  });
  return {
    async subscribe(person, role = "reviewer", choices = {}, client = app.browser(person, [role])) {
      host.roles[person] = [role];
      await client("POST /v1/nudges", { channel: "pigeon", address: `${person}'s loft`, ...choices });
      return client("POST /v1/nudges", { code: codeIn(host.sent.pop().notes[0]) });
    },
    /** Lets time pass, runs the schedules, and gives what they sent. */
    async after(minutes) {
      app.ahead += minutes * 60_000;
      await app.as("distiller")("POST /v1/schedules/tick", {});
      return host.sent.splice(0);
    },
    /** Opens a link as its page does. With `answer`, submits the form that it shows, or that `shown` did. */
    async reply(url, answer, shown) {
      async function post(fields) {
        const body = new URLSearchParams(fields);
        const response = await app.handler(new Request(`${API}/v1/nudges/reply`, { method: "POST", body }));
        return { status: response.status, html: await response.text() };
      }
      const token = new URL(url).hash.slice(1);
      const page = shown ?? (await post({ token }));
      const hidden = [...page.html.matchAll(/type="hidden" name="(\w+)" value="(\w+)"/g)].map((one) => one.slice(1));
      return answer ? post({ token, ...Object.fromEntries(hidden), ...answer }) : page;
    },
  };
}

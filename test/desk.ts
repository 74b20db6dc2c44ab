// The rental desk's agent, mounted as a host would mount it, for tests of the agent's side.
import { createClient } from "@overrule/client";
import { NO_CALL } from "@overrule/core";
import { z } from "zod";
import { createAgentSide } from "../packages/agent/src/agent-side.ts";
import { about, refundTrace, rental } from "./rentals.ts";

export const [SOUND, DAMAGED] = [rental(50, { customer_name: "Greta Lindqvist" }), rental(51, { damaged: true })];

export const LOOK_UP_FIRST = {
  trigger: [about("refund_deposit"), { fact: "called(get_rental)", op: "is", value: false }],
  action: { decision: NO_CALL },
};

/** One instance of the host's server, which shares nothing with another but the database. */
export function hostOf(app, session = { person: "ada", basis: "contract" }) {
  const host = { errors: [], stops: [], refunded: [], isDown: false };
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true, session };
  const fetch = (url, init) =>
    host.isDown ? Promise.reject(new Error("down")) : app.handler(new Request(url, init), caller);
  const client = createClient({ url: "http://host.test", fetch });
  const onFailure = (what, cause) => host.errors.push(`${what}: ${cause?.message}`);
  const overrule = createAgentSide(() => ({ client: async () => client, onFailure }), {
    onStopped: (stop) => host.stops.push(stop),
  });
  const handlers = {
    get_rental: async ({ rental_id }) => [SOUND, DAMAGED].find((one) => one.rental_id === rental_id),
    async refund_deposit(args) {
      host.refunded.push(args);
      return { refund_id: "F-1" };
    },
  };
  const schemas = {
    get_rental: z.object({ rental_id: z.string() }),
    refund_deposit: z.object({ rental_id: z.string(), amount: z.number() }),
  };
  const tools = (make) => Object.keys(handlers).map((name) => make(name, schemas[name], handlers[name]));
  return Object.assign(host, { overrule, handlers, tools });
}

/** Makes lessons active, over a history that gives the agent its fields. */
export async function teach(app, ...lessons) {
  const rejected = (n) => refundTrace(n, { damaged: true }, { outcome: "rejected", actor: `staff-${n}` });
  await app.send(
    [0, 1, 2, 3].map(rejected),
    [4, 5, 6, 7].map((n) => refundTrace(n)),
  );
  for (const lesson of lessons) await app.approve(await app.propose(lesson, "desk"));
}

/** The traces that are not of that history, oldest first. */
export const liveTraces = async (app) =>
  (await app.traces()).filter(({ id }) => !/^t\d+$/.test(id)).sort((a, b) => a.receivedAt.localeCompare(b.receivedAt));

export const timesTold = (prompt, id = "L1") => JSON.stringify(prompt).split(`Lesson ${id}`).length - 1;

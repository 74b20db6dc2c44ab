import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, vi } from "vitest";
import { createRecorder } from "../packages/capture-react/src/recorder/recorder.ts";
import { ScriptedAgent } from "./agents.ts";
import { expense } from "./expense.ts";

/** A browser's storage and session for each test, and pages in it that talk to the real runtime. */
export function useBrowser(app) {
  const stops = [];
  const browser = {
    /** The cookie. */
    session: undefined,
    /** Answers a request in the runtime's place, where it returns something. */
    intercept: undefined,
    /** The body of every request that carried traces. */
    posted: [],

    async fetch(url, init) {
      if (url.endsWith("/v1/traces")) browser.posted.push(JSON.parse(init.body).traces);
      const session = JSON.stringify(browser.session && { tenant: app.tenant, roles: ["capture"], ...browser.session });
      const request = new Request(url, { ...init, headers: { ...init.headers, "x-session": session } });
      return (await browser.intercept?.(url, init)) ?? app.handler(request);
    },

    async open({ kinds = [expense], person = "ada", agent = new ScriptedAgent({ threadId: "t" }) } = {}) {
      const errors = [];
      const onError = (error) => errors.push(error.message);
      const recorder = createRecorder({ endpoint: "http://host.test", person, kinds, fetch: browser.fetch, onError });
      const ends = [recorder.uploader.start(), recorder.watch(agent)];
      const close = () => ends.map((end) => end());
      stops.push(close);
      const { delivery, deliver } = recorder.uploader;
      async function stored() {
        do await deliver();
        while (delivery().waiting > 0 && !delivery().held);
        return app.traces();
      }
      // After the attempt that `start` schedules, so that none is under way when the test goes on.
      await new Promise((resolve) => setTimeout(resolve));
      await deliver();
      return { ...recorder, agent, errors, delivery, close, stored };
    },
  };

  beforeEach(() => {
    Object.assign(browser, { session: { person: "ada", basis: "contract" }, intercept: undefined, posted: [] });
    const window = new EventTarget();
    const items = new Map();
    for (const name of ["addEventListener", "removeEventListener", "dispatchEvent"]) {
      vi.stubGlobal(name, window[name].bind(window));
    }
    vi.stubGlobal("localStorage", { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) });
    vi.stubGlobal("indexedDB", new IDBFactory());
  });
  afterEach(() => {
    for (const stop of stops.splice(0)) stop();
  });
  return browser;
}

/** "agent tool find_claim" for each step. */
export const story = ({ steps }) => steps.map(({ by, type, name }) => [by, type, name].join(" ").trim());

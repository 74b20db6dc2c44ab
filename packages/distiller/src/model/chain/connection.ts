import type { ConfiguredModel } from "../configuration.ts";
import { Failure } from "./failure.ts";
import { jsonIn } from "./json.ts";
import { type Endpoint, endpointOf, MODES, type Mode, type Prompt, request } from "./request.ts";

const PROBE: Prompt = {
  system: "Answer with one JSON object and nothing else.",
  messages: [{ role: "user", content: 'Answer with exactly this JSON: {"ready": true}' }],
  schema: {
    type: "object",
    properties: { ready: { type: "boolean" } },
    required: ["ready"],
    additionalProperties: false,
  },
};

const INVALID = [400, 422];
/** Servers refuse a `response_format` that they do not know in all of these ways. */
const UNSUPPORTED = [...INVALID, 404, 415, 500, 501];

const hasStatus = (error: unknown, statuses: number[]) =>
  error instanceof Failure && statuses.includes(error.detail.status ?? 0);

/** One model, asked in the strictest JSON mode that it supports. */
export class Connection {
  #mode?: Promise<Mode>;
  readonly #endpoint: Endpoint;

  constructor(
    readonly model: ConfiguredModel,
    private readonly onNotice: (line: string) => void,
  ) {
    this.#endpoint = endpointOf(model);
  }

  async complete(prompt: Prompt, deadline: number) {
    this.#mode ??= this.#probe(deadline).catch((error) => {
      this.#mode = undefined;
      throw error;
    });
    const known = await this.#mode;
    // A server may take the probe's small schema and refuse a real one.
    for (let mode = known; ; ) {
      try {
        const text = await request(this.#endpoint, mode, prompt, deadline);
        if (mode !== known) this.#mode = Promise.resolve(this.#announced(mode));
        return text;
      } catch (error) {
        const next = MODES[MODES.indexOf(mode) + 1];
        if (!next || !hasStatus(error, INVALID)) throw error;
        mode = next;
      }
    }
  }

  async #probe(deadline: number) {
    let failure: unknown;
    for (const mode of MODES) {
      try {
        if (jsonIn(await request(this.#endpoint, mode, PROBE, deadline))) return this.#announced(mode);
        failure = new Failure("does not answer in JSON");
      } catch (error) {
        // In JSON mode, some models write spaces until they are cut off.
        const isCutOff = error instanceof Failure && error.detail.isCutOff;
        if (!isCutOff && !hasStatus(error, UNSUPPORTED)) throw error;
        failure = error;
      }
    }
    throw failure;
  }

  #announced(mode: Mode) {
    this.onNotice(`Using ${this.model.name} with ${mode}.`);
    return mode;
  }
}

import { createRuntime as bareRuntime, type Search } from "@overrule/runtime";

export const search: Search = async (history, known, row) =>
  (await import("@overrule/distiller")).learn(history, known, { fresh: Int32Array.of(row) }).candidates;

/** The runtime, which cannot import the distiller, with what its reports need of it. */
export const createRuntime: typeof bareRuntime = (options) => bareRuntime({ ...options, search });

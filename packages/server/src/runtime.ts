import { createRuntime as bareRuntime, type Search } from "@overrule/runtime";

export const search: Search = async (history, known, row) =>
  (await import("@overrule/distiller")).learn(history, known, { fresh: Int32Array.of(row) }).candidates;

/**
 * Creates the runtime with the distiller's search injected for reports, since the runtime cannot
 * import the distiller.
 */
export const createRuntime: typeof bareRuntime = (options) => bareRuntime({ ...options, search });

import type { ModelParams } from "./protocol.ts";

const forcedTypes = new WeakMap<object, string>();

/**
 * Lets a step with a forced `toolChoice` end with no call, after a gate has stopped the one that the model made.
 *
 * The SDK checks the answer against the very object that it gave the model, which it makes anew for each step, and
 * throws if the call is missing. Keeping the call is no alternative: hosts force a tool in order to act on `toolCalls`.
 */
export function relaxToolChoice({ toolChoice }: ModelParams) {
  if (toolChoice?.type !== "required" && toolChoice?.type !== "tool") return;
  forcedTypes.set(toolChoice, toolChoice.type);
  Reflect.set(toolChoice, "type", "auto");
}

/** Undoes `relaxToolChoice`, for a caller other than the SDK that uses one object for many calls. */
export function restoreToolChoice({ toolChoice }: ModelParams) {
  const type = toolChoice && forcedTypes.get(toolChoice);
  if (type) Reflect.set(toolChoice, "type", type);
}

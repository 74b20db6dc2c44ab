import { AsyncLocalStorage } from "node:async_hooks";

/** The ids by which `review` finds a call again. Each is undefined if neither the framework nor the host gave it. */
export interface CurrentToolCall {
  threadId: string | undefined;
  callId: string | undefined;
}

// A bundler may give the tools and the route that wraps them a copy of this module each.
const KEY = Symbol.for("overrule.currentToolCall");
const shared = globalThis as { [KEY]?: AsyncLocalStorage<CurrentToolCall> };
shared[KEY] ??= new AsyncLocalStorage();
const storage = shared[KEY];

/** Inside the handler of a tool that `wrapTools` wrapped, the call that it is running. Undefined elsewhere. */
export const currentToolCall = (): CurrentToolCall | undefined => storage.getStore();

export const runAsCall = <Result>(call: CurrentToolCall, work: () => Result) => storage.run(call, work);

/** A generator's body runs in the context of whoever asks for its next value. */
export function iterateAsCall(call: CurrentToolCall, parts: AsyncIterable<unknown>): AsyncIterable<unknown> {
  const iterator = parts[Symbol.asyncIterator]();
  return {
    [Symbol.asyncIterator]: () => ({
      next: () => runAsCall(call, () => iterator.next()),
      return: async (value) => (await runAsCall(call, () => iterator.return?.(value))) ?? { done: true, value },
    }),
  };
}

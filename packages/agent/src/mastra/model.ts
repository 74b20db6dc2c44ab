import { createModelMiddleware } from "../ai-sdk/middleware.ts";
import type { ModelStep } from "../ai-sdk/step.ts";

/** A later step may be given the model that an earlier one returned. */
const originals = new WeakMap<object, object>();

type Streaming = (params: unknown) => PromiseLike<never>;

/**
 * Mastra's model for one step, with `step.stop` deciding which of its calls get through. Mastra reads a stream from both
 * methods. It is a proxy, because Mastra knows its models by their class.
 */
export function withGate<Model extends object>(given: Model, step: ModelStep): Model {
  const model = (originals.get(given) ?? given) as Model & never;
  const middleware = createModelMiddleware(async () => step);
  const gated = new Proxy(model as Model, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      if (typeof value !== "function" || key === "constructor") return value;
      const method: Streaming = value.bind(target);
      if (key !== "doStream" && key !== "doGenerate") return method;
      return async (asked: never) => {
        const params = await middleware.transformParams({ params: asked, model });
        return middleware.wrapStream({ params, model, doStream: () => method(params) });
      };
    },
  });
  originals.set(gated, model);
  return gated;
}

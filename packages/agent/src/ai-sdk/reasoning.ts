// OpenAI's Responses API refuses a history that has a reasoning item without the item that followed it, or the reverse.
// So where a stopped call came straight after reasoning, that reasoning and the items that depend on it lose their ids.
// The provider then leaves the reasoning out of the next request, and sends the other items by value.
import type { ModelPart } from "./protocol.ts";

const hasItemId = ({ providerMetadata = {} }: ModelPart) => Object.values(providerMetadata).some((own) => own?.itemId);

function withoutItemId(part: ModelPart): ModelPart {
  // What the provider ran itself can only be sent by id.
  if (!hasItemId(part) || part.providerExecuted || part.type === "tool-result") return part;
  const entries = Object.entries(part.providerMetadata ?? {}).map(([provider, metadata]) => {
    const { itemId, reasoningEncryptedContent, ...kept } = metadata;
    return [provider, kept];
  });
  return { ...part, providerMetadata: Object.fromEntries(entries) };
}

/**
 * Passes on an answer's parts in order. The last part of each piece of reasoning is held until the next item is known,
 * because the SDK keeps the metadata of that part.
 */
export function createReasoningFilter(isStopNotice: (part: ModelPart) => boolean) {
  let held: ModelPart[] = [];
  let isOrphaned = false;
  const flush = () => {
    const released = isOrphaned ? held.map(withoutItemId) : held;
    held = [];
    return released;
  };
  return {
    flush,
    push(part: ModelPart): ModelPart[] {
      if (part.type === "raw") return [part];
      if (part.type.startsWith("reasoning")) {
        isOrphaned = false;
        if ((part.type !== "reasoning" && part.type !== "reasoning-end") || !hasItemId(part)) return [part];
        held.push(part);
        return [];
      }
      if (held.length > 0) isOrphaned = isStopNotice(part);
      return [...flush(), isOrphaned ? withoutItemId(part) : part];
    },
  };
}

import { type Block, blockOnLimit } from "../../guards/block.ts";
import { traitInText } from "../../guards/traits.ts";
import type { KindSpec } from "../../kind/spec.ts";
import type { TableFields, TableRow } from "./schema.ts";

/**
 * Text that may not be a row's value. A redaction placeholder stands for many different values, and a line break could
 * inject a line into the agent's context.
 */
const NO_NAME =
  /\[(?:e-mail|phone|card|iban|national id|ip|secret|name|address|birthdate|redacted)\]|\S@\S+\.\S|[\p{Cc}\p{Zl}\p{Zp}]/u;

/** Returns a function that says why a row is not allowed, or undefined if it is. */
export function rowGuard(kind: KindSpec) {
  const traits = new Map<string, string | undefined>();
  const traitIn = (text: string) => (traits.has(text) ? traits : traits.set(text, traitInText(kind, text))).get(text);
  return ({ value, decision }: TableRow): Block | undefined => {
    const trait = traitIn(value) ?? traitIn(decision);
    if (trait) return { cause: "protected_trait", message: `A row names ${trait}, which is protected.` };
    if (NO_NAME.test(value) || NO_NAME.test(decision))
      return { cause: "free_text", message: "A row holds redacted text, an e-mail address or a line break." };
    const limit = kind.limits.find(({ never, when }) => never === decision && when.length === 0);
    return limit && blockOnLimit(kind, limit);
  };
}

export const guardTable = (kind: KindSpec, { table }: TableFields) => table.rows?.map(rowGuard(kind)).find(Boolean);

import type { ParsedInput } from "@overrule/client";
import { isFor, MAX_REQUEST_LENGTH, OverruleError, type Recall, type RecallContext, withNotes } from "@overrule/core";
import { redact } from "@overrule/language/redact";
import { hasRole } from "../access/roles.ts";
import type { Context } from "../context.ts";
import { termsOfCase } from "../privacy/kept-terms.ts";
import type { RecallData } from "./cache.ts";
import { confirmNotes } from "./notes-in-use.ts";

type Asked = Pick<ParsedInput<"POST /v1/recall">, "request" | "names" | "waitForModel">;

/** Adds the notes that bear on the request. The request is redacted before any model reads it, and is not stored. */
export async function addNotes(
  context: Context,
  { spec, notes }: RecallData["kinds"][number],
  recall: Recall,
  asking: RecallContext,
  { request, names = [], waitForModel }: Asked,
  isTrial = false,
): Promise<Recall> {
  const { caller, embeddings } = context;
  if (waitForModel && !caller.server && !hasRole(caller, ["reviewer"]))
    throw new OverruleError(
      403,
      "not_a_server",
      "Only a server's key or a reviewer may wait for the model.",
      "waitForModel",
    );
  if (!notes) return recall;
  if (!request?.trim()) return { ...recall, hasNotes: true };
  // Cut after it is redacted, or the cut could leave half of an address that redaction no longer knows.
  const redacted = redact(request, names, () => termsOfCase(spec)).slice(0, MAX_REQUEST_LENGTH);
  const { found, comparedBy } = await notes.find({
    request: redacted.replace(/\p{Surrogate}$/u, ""),
    isEligible: (lesson) => isFor(lesson, asking),
    embeddings,
    waits: waitForModel,
  });
  const whole = withNotes(spec, recall, found, asking);
  // A reviewer's trial or a batch job reaches no model. The recall neither waits for the write nor fails with it.
  if (!isTrial && !waitForModel && hasRole(caller, ["agent"])) void confirmNotes(context, notes, whole).catch(() => {});
  return { ...whole, hasNotes: true, notesComparedBy: comparedBy };
}

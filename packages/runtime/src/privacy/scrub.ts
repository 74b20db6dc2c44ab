import {
  type Action,
  type Facts,
  type Field,
  type KindSpec,
  MAX_NAME_LENGTH,
  MAX_TEXT_LENGTH,
  minimize,
  type Step,
  toolFields,
  type Value,
} from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { redact, redactIdentifier } from "@overrule/language/redact";
import { termsOfCase } from "./kept-terms.ts";

/** Applies `change` to a string value, or to each string in a list. */
export function mapStrings(value: Value, change: (text: string) => string): Value {
  if (Array.isArray(value)) return value.map((item) => (typeof item === "string" ? change(item) : item));
  return typeof value === "string" ? change(value) : value;
}

/**
 * A model may use an e-mail address as a case id. It is replaced by a deterministic hash, so that
 * the halves still join.
 */
export const storedCaseId = (caseId: string) => (caseId.includes("@") ? `case-${fingerprint(caseId)}` : caseId);

/**
 * Truncates redacted text. A placeholder can be longer than the text that it replaces, and an exported trace must still
 * pass the length limits on import.
 */
export const clipped = (value: string, longest: number) => value.slice(0, longest).replace(/\p{Surrogate}$/u, "");

/**
 * Redacts every sender-controlled string in a trace. Keeps what the kind declares, and the choices
 * in `caseValues` (the trace's facts and actions).
 */
export function createScrubber(
  kind: KindSpec,
  givenNames: readonly string[],
  caseValues: (Record<string, unknown> | null | undefined)[] = [],
) {
  const names = givenNames.map((name) => name.trim()).filter(Boolean);
  const text = (value: string) =>
    clipped(
      redact(value, names, () => termsOfCase(kind, ...caseValues)),
      MAX_TEXT_LENGTH,
    );
  const name = (value: string, longest = MAX_NAME_LENGTH) => clipped(redactIdentifier(value, names), longest);
  // Exported text is restored as it was stored, without name detection. It is fully redacted when
  // it is quoted.
  const restored = (value: string) => name(value, MAX_TEXT_LENGTH);
  const unlessDeclared = (value: string, declared: readonly string[] = []) =>
    declared.includes(value) ? value : name(value);

  function fields<Values extends Facts>(declared: readonly Field[], values: Values): Values {
    // Copy on write, since few values change.
    let scrubbed: Facts = values;
    for (const { name, type, choices } of declared) {
      if (type !== "text" && type !== "choice") continue;
      const value = values[name];
      if (value === undefined) continue;
      const clean = mapStrings(value, (one) => (type === "text" ? text(one) : unlessDeclared(one, choices)));
      if (clean === value) continue;
      if (scrubbed === values) scrubbed = { ...values };
      scrubbed[name] = clean;
    }
    return scrubbed as Values;
  }

  function stepId(id: string) {
    const redacted = name(id, MAX_NAME_LENGTH - 5);
    // Four characters keep two steps apart, and are too few to confirm a guess at what was removed.
    return redacted === id ? id : `${redacted}~${fingerprint(id).slice(-4)}`;
  }

  const isKnown = (given: string) =>
    kind.decisions.includes(given) ||
    [kind.steps, kind.toolFields, kind.agent?.tools].some((all) => all?.some((one) => one.name === given));

  function step({
    id,
    by,
    type,
    name: given,
    status,
    values,
    interrupt,
    interruptAliases,
    after,
    madeAt,
    earlier,
    mayWait,
    checksums,
    attempts,
  }: Step): Step {
    const scrubbed: Step = { id: stepId(id), by, type };
    if (given) scrubbed.name = isKnown(given) ? given : name(given);
    if (status) scrubbed.status = status;
    if (interrupt) scrubbed.interrupt = interrupt;
    if (interruptAliases) scrubbed.interruptAliases = interruptAliases;
    if (after) scrubbed.after = after;
    if (madeAt) scrubbed.madeAt = madeAt;
    if (earlier !== undefined) scrubbed.earlier = earlier;
    if (mayWait) scrubbed.mayWait = mayWait;
    if (checksums?.length) scrubbed.checksums = checksums;
    if (attempts) scrubbed.attempts = attempts;
    const declared = type === "tool" ? toolFields(kind, given) : type === "state" ? kind.state : [];
    const kept = values && fields(declared, minimize(declared, values));
    if (kept && Object.keys(kept).length > 0) scrubbed.values = kept;
    return scrubbed;
  }

  const action = (given: Action): Action => ({
    ...fields(kind.parameters, given),
    decision: unlessDeclared(given.decision, kind.decisions),
  });

  return { text, restored, fields, step, action };
}

import { z } from "zod";

const MAX_ISSUES = 5;

/** "traces[0].decided.decision: Invalid input: expected string, received undefined". */
export function describeIssues(error: z.ZodError) {
  const shown = error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  const more = error.issues.length - shown.length;
  return shown.join("; ") + (more > 0 ? `; and ${more} more` : "");
}

/** A refusal that the caller can act on. The runtime answers with it, and the client throws it again. */
export class OverruleError extends Error {
  override readonly name = "OverruleError";
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** The part of the input that is at fault. */
    readonly field?: string,
  ) {
    super(message);
  }

  /** Use this, not `instanceof`: a bundler may load the class twice. */
  static is(error: unknown): error is OverruleError {
    return error instanceof Error && error.name === "OverruleError";
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

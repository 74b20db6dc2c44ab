// What "overrule" resolves to in a browser's bundle. A server gets index.ts, and so validates in production too.
import {
  compileAgent,
  compileKind,
  defineAgent as defineAndValidateAgent,
  defineKind as defineAndValidateKind,
} from "@overrule/core";

export * from "./index.ts";

/** A bundler replaces `process.env.NODE_ENV`, as React needs it to, and then drops the validation from production. */
export const defineKind: typeof defineAndValidateKind =
  process.env.NODE_ENV === "production" ? compileKind : defineAndValidateKind;

export const defineAgent: typeof defineAndValidateAgent =
  process.env.NODE_ENV === "production" ? compileAgent : defineAndValidateAgent;

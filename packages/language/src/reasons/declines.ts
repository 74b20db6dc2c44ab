import { normalize } from "../reading/normalize.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";

const DECLINES: Pick = ({ declines }) => declines;

/** Whether a decision's whole name says no, or "ask a person": "deny refund" does, and "no receipt refund" does not. */
export const declines = (vocabulary: Vocabulary, name: string) => vocabulary.has(DECLINES, normalize(name), "whole");

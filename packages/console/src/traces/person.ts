import type { Trace } from "@overrule/core";

export const personOf = ({ actorName, actor }: Trace) => actorName ?? actor ?? "A person";

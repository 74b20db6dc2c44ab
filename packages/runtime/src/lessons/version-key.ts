import type { VersionRef } from "@overrule/core";

export const keyOf = ({ id, version }: VersionRef) => `${id}/${version}`;

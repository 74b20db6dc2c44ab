import { minimize, OverruleError, recall } from "@overrule/core";
import type { Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { withoutMuted } from "../lessons/forget.ts";
import { activeVersions } from "../lessons/versions.ts";
import { findPerson } from "../privacy/people.ts";

export const recallRoutes: Handlers<"recall"> = {
  "POST /v1/recall": async (context, input) => {
    const { server, session } = context.caller;
    if (!server && (input.person || input.teams)) {
      throw new OverruleError(
        403,
        "not_a_server",
        "Only a server's key may name the person that a recall is for.",
        "person",
      );
    }
    const { spec } = await currentKind(context, input.kind);
    const hostId = input.person ?? session?.person;
    const person = hostId === undefined ? undefined : await findPerson(context, hostId);
    const audience = { actor: person?.id ?? null, teams: input.teams ?? session?.teams ?? [] };
    const active = await activeVersions(context, spec.name);
    return recall(
      spec,
      person ? await withoutMuted(context, person.id, active) : active,
      minimize(spec.facts, input.facts),
      audience,
    );
  },
};

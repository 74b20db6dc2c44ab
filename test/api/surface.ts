import { routes as table } from "@overrule/client";
import { program } from "../../packages/cli/src/program.ts";
import { byName } from "./declarations.ts";

function* within(parent, path: string) {
  for (const command of parent.commands) {
    const name = `${path} ${command.name()}`;
    const takes = command.registeredArguments.map((one) => {
      const word = one.name() + (one.variadic ? "..." : "");
      return one.required ? `<${word}>` : `[${word}]`;
    });
    // One that only groups others does nothing itself.
    if (command._actionHandler) yield { name, usage: [name, ...takes].join(" "), command };
    yield* within(command, name);
  }
}

export { program };
export const commands = [...within(program, "overrule")].sort(byName);

export const routes = Object.entries(table)
  .map(([route, { summary, roles }]) => ({
    route,
    name: route.split(" ").reverse().join(" "),
    summary,
    roles: [...new Set([...roles, "admin"])],
  }))
  .sort(byName);

/** What answers outside the table of routes, and so outside the typed client. */
export const OTHER_ROUTES = {
  "GET /healthz": "Whether the process answers. No key",
  "GET /readyz": "Whether the database answers. No key",
  "GET /v1/openapi.json": "The OpenAPI 3.1 document. No key",
  "GET /v1/nudges/open": "The page behind a nudge's link. Only with `nudges`",
  "POST /v1/nudges/reply": "That page's form, with the link's token as the only credential",
  "GET /session": "Who is signed in to the console of `overrule serve`",
  "POST /sign-in": "Trades a key for that console's cookie",
  "POST /sign-out": "Ends that session",
};

import { entryPoints, fieldOf, publicExports, routeTypes, shapes } from "./declarations.ts";
import { errorCodes, variables } from "./scan.ts";
import { declaration, spell } from "./spell.ts";
import { commands, OTHER_ROUTES, program, routes } from "./surface.ts";

const HEAD = `Overrule's public API, written by \`npm run api\`. A test fails where the source differs from it.
Lines may be added. A line that changes or goes may break a user: see "What is promised" in reference.md.`;

const section = (title: string, parts: string[], gap = "\n") => `## ${title}\n\n${parts.join(gap)}`.trim();
const indented = (text: string) => `  ${text.replaceAll("\n", "\n  ")}`;

const flagsOf = ({ options }) =>
  options
    .map(({ flags, mandatory, argChoices, defaultValue }) =>
      [
        `  ${flags}`,
        mandatory && "(required)",
        argChoices?.join(" | "),
        defaultValue !== undefined && `= ${JSON.stringify(defaultValue)}`,
      ]
        .filter(Boolean)
        .join(" "),
    )
    .sort();

function describeRoute({ route, roles }) {
  const side = (name: string) => indented(`${name}: ${spell(fieldOf(fieldOf(routeTypes, route), name))}`);
  return [`${route} (${roles.join(", ")})`, side("input"), side("output")].join("\n");
}

const exportsIn = (name: string) => publicExports.filter(({ entry }) => entry === name).map(declaration);

export const report = () =>
  `${[
    HEAD,
    ...entryPoints.map(({ name }) => section(name, exportsIn(name), "\n\n")),
    section(
      "Commands",
      [{ usage: "overrule", command: program }, ...commands].flatMap(({ usage, command }) => [
        usage,
        ...flagsOf(command),
      ]),
    ),
    section("Environment variables", variables),
    section("Routes", [...routes.map(describeRoute), Object.keys(OTHER_ROUTES).join("\n")], "\n\n"),
    section("Error codes", errorCodes),
    section("Shapes that are named above and not exported", shapes.map(declaration), "\n\n"),
  ].join("\n\n")}\n`;

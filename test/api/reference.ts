import ts from "typescript";
import { checker, exported, fieldOf } from "./declarations.ts";
import { errorCodes } from "./scan.ts";
import { membersOf } from "./spell.ts";
import { commands, OTHER_ROUTES, routes } from "./surface.ts";

const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (head: string[], rows: string[][]) =>
  [row(head), `|${"---|".repeat(head.length)}`, ...rows.map(row)].join("\n");
const code = (text: string) => `\`${text}\``;

/** "createOverrule(0)" is that export's first parameter, "()" a result, and "Overrule.check" a member. */
function typeAt(path: string) {
  const [name, ...steps] = path.match(/\w+|\(\d?\)/g);
  return steps.reduce((type, step) => {
    if (!step.startsWith("(")) return checker.getNonNullableType(fieldOf(type, step));
    const [signature] = type.getCallSignatures();
    return step === "()" ? signature.getReturnType() : checker.getTypeOfSymbol(signature.parameters[Number(step[1])]);
  }, exported(name));
}

/** A type's members, in the source's order and words. */
function members(path: string, ...without: string[]) {
  const rows = membersOf(typeAt(path))
    .filter(({ name }) => !without.includes(name))
    .map((member) => [
      code(member.name + (member.flags & ts.SymbolFlags.Optional ? "?" : "")),
      ts.displayPartsToString(member.getDocumentationComment(checker)).replace(/\s+/g, " "),
    ]);
  return table(["Name", "Meaning"], rows);
}

const PARTS = {
  members,
  commands: () =>
    table(
      ["Command", "What it does"],
      commands.map(({ usage, command }) => [code(usage), command.summary() || command.description()]),
    ),
  routes: () =>
    table(
      ["Route", "Roles", "What it does"],
      [
        ...routes.map(({ route, roles, summary }) => [code(route), roles.slice(0, -1).join(", ") || "admin", summary]),
        ...Object.entries(OTHER_ROUTES).map(([route, summary]) => [code(route), "", summary]),
      ],
    ),
  codes: () => `${errorCodes.map(code).join(", ")}.`,
};

/** The page with what lies between each `<!-- api: PART … -->` and `<!-- end -->` written anew. */
export const withGeneratedParts = (page: string) =>
  page.replace(/(<!-- api: (.+?) -->\n).*?(<!-- end -->)/gs, (_, start, asked, end) => {
    const [part, ...rest] = asked.split(" ");
    return `${start}${PARTS[part](...rest)}\n${end}`;
  });

import ts from "typescript";
import { byName, checker, publicExports, shapes } from "./declarations.ts";

// Types are spelled out by their structure, in sorted order, so that only a change that a user could notice shows.

const WIDTH = 100;
const { TypeFlags, SymbolFlags, SignatureKind } = ts;

type Spell = (type: ts.Type) => string;

function block(open: string, parts: string[], separator: string, close: string) {
  const line = parts.join(`${separator} `);
  if (line.length <= WIDTH && !line.includes("\n")) return open === "{" && line ? `{ ${line} }` : open + line + close;
  return `${open}\n  ${parts.map((part) => part.replaceAll("\n", "\n  ")).join(`${separator}\n  `)}\n${close}`;
}

/** Libraries whose aliases are names to keep. Those of zod and of the language, such as `Pick`, only compute a type. */
const NAMING = /\/node_modules\/(@ag-ui|@ai-sdk|ai|@types\/react)\//;

const isForeign = (symbol?: ts.Symbol, from = /\/node_modules\//) =>
  symbol?.declarations?.some((node) => from.test(node.getSourceFile().fileName)) ?? false;
const argumentsOf = (type) =>
  type.aliasTypeArguments ?? (type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : []);
const applied = (name: string, parts: string[]) => (parts.length > 0 ? `${name}<${parts.join(", ")}>` : name);
const grouped = (text: string) => (/^(\(.*\) =>|<)/s.test(text) ? `(${text})` : text);

const isPublic = (member: ts.Symbol) => !member.getJsDocTags().some(({ name }) => name === "internal");
export const membersOf = (type: ts.Type) => checker.getPropertiesOfType(type).filter(isPublic);

function parametersOf(given: readonly ts.Type[] = [], spell: Spell) {
  const each = given.map((parameter) => {
    const bound = parameter.symbol.declarations[0].constraint;
    return parameter.symbol.name + (bound ? ` extends ${spell(checker.getTypeFromTypeNode(bound))}` : "");
  });
  return applied("", each);
}

function signature(one: ts.Signature, spell: Spell) {
  const parameters = one.parameters.map((parameter) => {
    const node = parameter.valueDeclaration as ts.ParameterDeclaration;
    const isOptional = checker.isOptionalParameter(node);
    const name = ts.isIdentifier(node.name) ? node.name.text : "options";
    // AG-UI infers this one with zod, which loses the name.
    const type =
      node.type?.getText() === "RunAgentInput"
        ? "RunAgentInput"
        : optional(checker.getTypeOfSymbol(parameter), spell, isOptional);
    return `${node.dotDotDotToken ? "..." : ""}${name}${isOptional ? "?" : ""}: ${type}`;
  });
  const list = parameters.length === 1 ? `(${parameters[0]})` : block("(", parameters, ",", ")");
  return `${parametersOf(one.typeParameters, spell)}${list} => ${spell(one.getReturnType())}`;
}

/** The type of what may be left out, less its `undefined`. */
function optional(type: ts.Type, spell: Spell, isOptional: boolean) {
  if (!isOptional || !type.isUnion()) return spell(type);
  if (isForeign(type.aliasSymbol, NAMING)) return spell(type);
  const present = checker.getNonNullableType(type);
  if (present.flags & TypeFlags.Never) return "never";
  return type.types.some(({ flags }) => flags & TypeFlags.Null) ? `${grouped(spell(present))} | null` : spell(present);
}

function object(type: ts.Type, spell: Spell) {
  const signatures = [
    ...type.getCallSignatures().map((one) => signature(one, spell)),
    ...checker.getSignaturesOfType(type, SignatureKind.Construct).map((one) => `new ${signature(one, spell)}`),
  ];
  const members = membersOf(type)
    .filter((member) => member.name !== "prototype" && !(member.parent && isForeign(member.parent)))
    .sort(byName)
    .map((member) => {
      const isOptional = Boolean(member.flags & SymbolFlags.Optional);
      return `${member.name}${isOptional ? "?" : ""}: ${optional(checker.getTypeOfSymbol(member), spell, isOptional)}`;
    });
  const indexes = checker.getIndexInfosOfType(type).map(({ keyType, type }) => `[${spell(keyType)}]: ${spell(type)}`);
  const parts = [...signatures, ...members, ...indexes];
  return signatures.length === 1 && parts.length === 1 ? parts[0] : block("{", parts, ";", "}");
}

function alternatives(types: readonly ts.Type[], spell: Spell) {
  const all = new Set(types.map((part) => grouped(spell(part))));
  if (all.has("true") && all.delete("false")) all.add("boolean").delete("true");
  const last = ["null", "undefined"].filter((part) => all.delete(part));
  const parts = [...all].sort();
  const isLong = parts.join(" | ").length > WIDTH && parts.some((part) => part.startsWith("{"));
  return [parts.join(isLong ? "\n| " : " | "), ...last].filter(Boolean).join(" | ");
}

const isParameter = (type: ts.Type) => type.isTypeParameter();

/** One level of a type. `spell` gives the levels below. */
function structure(given: ts.Type, spell: Spell): string {
  // The compiler multiplies `A & (B | C)` out, and keeps how it was written.
  const type: ts.Type = given.origin?.isIntersection() ? given.origin : given;
  const asTheCompilerDoes = () => checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  const operand = (part: ts.Type) =>
    part.isUnionOrIntersection() && /[|&] /.test(spell(part)) ? `(${spell(part)})` : spell(part);
  if (isForeign(type.aliasSymbol, NAMING)) return type.aliasSymbol.name;
  if (type.isUnion()) return alternatives(type.types, spell);
  if (type.isIntersection()) {
    const isPlain = type.types.every((part) => /^\{\s/.test(operand(part)));
    return isPlain ? object(type, spell) : type.types.map(operand).join(" & ");
  }
  if (!(type.flags & TypeFlags.Object)) return asTheCompilerDoes();
  if (checker.isTupleType(type)) return `[${argumentsOf(type).map(spell).join(", ")}]`;
  if (checker.isArrayType(type)) return `${operand(checker.getTypeArguments(type)[0])}[]`;
  if (isForeign(type.symbol) && !type.symbol.name.startsWith("__")) {
    const all = type.target ? checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0) : [];
    return applied(
      type.symbol.name,
      (type.symbol.name.startsWith("Zod")
        ? all.filter(isParameter)
        : all.filter(({ flags }) => !(flags & TypeFlags.Any))
      ).map(spell),
    );
  }
  const text = object(type, spell);
  return text === "{}" && type.objectFlags & ts.ObjectFlags.Mapped ? asTheCompilerDoes() : text;
}

const declared = [...publicExports.filter(({ isValue }) => !isValue), ...shapes];
const generics = new Map(
  declared.flatMap(({ name, symbol }) => (symbol.declarations[0].typeParameters ? [[symbol, name]] : [])),
);

function spellerOf(nameOf: (type: ts.Type) => string | undefined) {
  const known = new Map<ts.Type, string>();
  const spell: Spell = (type) => {
    const generic = generics.get(type.aliasSymbol ?? type.symbol);
    if (!known.has(type)) {
      // What a type that holds itself reads as, within itself.
      known.set(type, (type.aliasSymbol ?? type.symbol)?.name);
      const given = generic && argumentsOf(type).slice(0, type.target?.typeParameters?.length).filter(isParameter);
      known.set(type, generic ? applied(generic, given.map(spell)) : (nameOf(type) ?? structure(type, spell)));
    }
    return known.get(type);
  };
  return spell;
}

// A type that zod infers has no name, so it is known again by how it reads in full.
const inFull = spellerOf(() => undefined);
const names = new Map(declared.map(({ name, type }) => [inFull(type), name]));

export const spell = spellerOf((type) => names.get(inFull(type)));

export function declaration({ name, symbol, type, isValue }) {
  if (symbol.flags & SymbolFlags.Class) return `class ${name} ${object(type, spell)}`;
  if (isValue) return `${name}: ${structure(type, spell)}`;
  const parameters = symbol.declarations[0].typeParameters?.map((node) => checker.getTypeAtLocation(node));
  return `type ${name}${parametersOf(parameters, spell)} = ${structure(type, spell)}`;
}

import { recordName } from "../agent/record-name.ts";
import { derivedName, parseDerived } from "../derived/expression.ts";
import { finalName, isWithin } from "../kind/renamed.ts";
import type { KindSpec } from "../kind/spec.ts";
import { PROPOSED_TOOL } from "../lesson/call-effect.ts";

/** Each function gives the current name for an old one, and any other name as it is. */
export interface Renamer {
  /** Also rewrites the names within a derived fact. */
  fact(name: string): string;
  parameter(name: string): string;
  tool(name: string): string;
  /** An agent's decisions are its tools. */
  decision(name: string): string;
}

/** Renaming `order` also renames `order.total` and `order[].price`. The longest matching path wins. */
function renamePaths(names: Record<string, string> = {}) {
  const pairs = Object.entries(names).sort(([a], [b]) => b.length - a.length);
  return (path: string) => {
    let current = path;
    for (let left = pairs.length; left > 0; left--) {
      // With `total` renamed to `total.amount`, `total.currency` is a new name and must stay.
      const pair = pairs.find(([old, now]) => (isWithin(old, now) ? current === old : isWithin(old, current)));
      if (!pair) break;
      current = pair[1] + current.slice(pair[0].length);
    }
    return current;
  };
}

/** An agent's facts are named after the lookup that gave them, so renaming `get_order` can rename `order.status`. */
function renameRecords({ agent, renamed }: KindSpec, tool: Renamer["tool"]) {
  const inUse = new Set(agent?.tools.map(({ name }) => recordName(tool(name))));
  const pairs = Object.keys((agent && renamed?.tools) || {})
    .map((old) => [recordName(old), recordName(tool(old))] as const)
    .filter(([old, now]) => old !== now && !inUse.has(old));
  return (path: string) => {
    const [record = ""] = path.split(/[.[]/, 1);
    // A second record of the same sort has its role as a prefix, as in `destination_account`.
    const isOfRole = (old: string) => record.endsWith(`_${old}`) && !inUse.has(record);
    const pair = pairs.find(([old]) => record === old) ?? pairs.find(([old]) => isOfRole(old));
    const isRenamed = pair && (record === pair[1] || (pair[1].endsWith(pair[0]) && record.endsWith(`_${pair[1]}`)));
    return pair && !isRenamed ? record.slice(0, -pair[0].length) + pair[1] + path.slice(record.length) : path;
  };
}

function createRenamer(kind: KindSpec): Renamer {
  const { facts, parameters, tools = {} } = kind.renamed ?? {};
  const tool = (name: string) => finalName(tools, name) ?? name;
  const decision = (name: string) => (kind.agent ? tool(name) : name);
  const [path, record, parameter] = [renamePaths(facts), renameRecords(kind, tool), renamePaths(parameters)];

  function fact(name: string): string {
    const expression = facts && Object.hasOwn(facts, name) ? undefined : parseDerived(name);
    if (!expression) return path(record(path(name)));
    const { fn, args, value } = expression;
    const renameArgument = fn === "called" ? tool : fn === "proposed" ? parameter : fact;
    const constant = typeof value === "string" && args.at(-1) === PROPOSED_TOOL ? decision(value) : value;
    return derivedName(fn, args.map(renameArgument), constant);
  }
  return { fact, parameter, tool, decision };
}

const renamers = new WeakMap<KindSpec, Renamer>();

/** Undefined for a kind that declares no rename. */
export function renamerOf(kind: KindSpec) {
  if (kind.renamed && !renamers.has(kind)) renamers.set(kind, createRenamer(kind));
  return renamers.get(kind);
}

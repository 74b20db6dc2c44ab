import {
  blockOnFact,
  type Field,
  factBits,
  factNamed,
  factsShared,
  follow,
  type History,
  isAbsent,
  isEmptyList,
  isFactRule,
  isList,
  isNumeric,
  isRelative,
  isWithheld,
  judgedSourceOf,
  keep,
  numbersIn,
  type ParameterRule,
  type Proposals,
  type Rows,
  sameValue,
  tally,
  type Value,
  valueOfRule,
} from "@overrule/core";
import { affinityOf, mayShareUnit, profileOf } from "./affinity.ts";
import { distinct, readOn, type Sampled, spread } from "./sample.ts";
import { canBeNamed, derive, filteredLists, functionOf, inputsOf, termsOf } from "./terms.ts";

const EDITS_READ = 200;
/** Rules are guessed from this many edits, and then counted on all that are read. */
const EDITS_GUESSED_FROM = 60;
const GUESSES_COUNTED = 60;
const RULES_PER_PARAMETER = 5;
const MAX_OPERANDS = 12;
const HALF_A_CENT = 0.0051;
const NO_ITEMS = { omit: "items" } as const;

const rounded = (value: number, decimals: number) => Number(value.toFixed(decimals));

/** "The proposal less the deductible" and "nights times the nightly rate". */
function arithmeticFor(history: History, parameter: Field, terms: readonly Field[]) {
  const { kind } = history;
  const own = profileOf(parameter);
  const operands = terms
    .filter((term) => isNumeric(term) && [undefined, "proposed", "sum", "count"].includes(functionOf(term)))
    .map((field) => ({ field, profile: profileOf(field), bits: factBits(history, field) }))
    .sort((a, b) => affinityOf(b.profile, own) - affinityOf(a.profile, own) || a.bits - b.bits)
    .slice(0, MAX_OPERANDS);
  return operands.flatMap((a, first) =>
    operands.flatMap((b, second) => {
      const pair = [a.field, b.field];
      const addsUp = first !== second && mayShareUnit(a.profile, own) && mayShareUnit(b.profile, own);
      return [
        ...(addsUp ? derive(kind, "diff", pair) : []),
        ...(addsUp && first < second ? derive(kind, "add", pair) : []),
        ...(first < second ? derive(kind, "product", pair) : []),
      ];
    }),
  );
}

/** The facts that a parameter could be computed from. A judged one would let a customer's words set it. */
function sourcesFor(history: History, parameter: Field, rows: Rows) {
  const { kind } = history;
  const isAlike = (field: Field) =>
    isNumeric(parameter) ? isNumeric(field) : field.type === parameter.type && field.token === parameter.token;
  const lists = inputsOf(kind).filter((field) => isList(field) && isAlike(field));
  const terms = (isList(parameter) ? [...lists, ...filteredLists(history, lists, rows)] : termsOf(history, rows))
    .filter(isAlike)
    .filter((field) => (field.token || !blockOnFact(kind, field)) && !judgedSourceOf(kind, [field.name]));
  return isNumeric(parameter) && !isList(parameter) ? [...terms, ...arithmeticFor(history, parameter, terms)] : terms;
}

/** Whether a rule is not idempotent: applying it twice gives another result than applying it once. */
const compounds = ({ kind }: History, parameter: Field, rule: ParameterRule) => isRelative(kind, parameter.name, rule);

/** The rules that would turn one fact's value into the person's. `earlier` is another edit, to solve for two numbers. */
function guesses(
  source: Field,
  whole: Value | undefined,
  value: Value,
  earlier: [unknown, unknown],
  isWhole: boolean,
): ParameterRule[] {
  const of = source.name;
  if (whole === undefined) return [];
  if (sameValue(whole, value)) return [{ of }];
  if (typeof whole !== "number" || typeof value !== "number" || whole === 0 || value === 0) return [];
  const shareIn = (exact: number, fits: (share: number) => boolean) =>
    [2, 3].map((decimals) => rounded(exact, decimals)).find((share) => share > 0 && fits(share));
  const share = shareIn(value / whole, (near) => Math.abs(near * whole - value) < 2 * HALF_A_CENT);
  const rules: ParameterRule[] = share === undefined ? [] : [{ share, of }];
  // A share of an amount in cents, or of a count, is rounded.
  for (const round of isWhole ? (["nearest", "down"] as const) : []) {
    const fits = (near: number) => valueOfRule({ of, share: near, round }, { [of]: whole }) === value;
    const near = [rounded((value / whole) * 20, 0) / 20, shareIn(value / whole, fits) ?? 0].find(fits);
    if (near) rules.push({ share: rounded(near, 3), of, round });
  }
  if (![undefined, "proposed", "sum"].includes(functionOf(source))) return rules;
  rules.push({ of, less: rounded(whole - value, 2) });

  const [otherWhole, otherValue] = earlier;
  if (typeof otherWhole !== "number" || typeof otherValue !== "number" || otherWhole === whole) return rules;
  const [rise, run] = [value - otherValue, whole - otherWhole];
  const slope = shareIn(rise / run, (near) => Math.abs(near * run - rise) < 2 * HALF_A_CENT);
  if (slope !== undefined && slope !== 1 && slope !== share)
    rules.push({ share: slope, of, less: rounded(slope * whole - value, 1) });
  return rules;
}

/** Candidate rules fitted to single edits, sorted by how many edits suggest each. */
function guessedFrom(history: History, parameter: Field, edits: Rows): ParameterRule[] {
  const rows = spread(edits, EDITS_GUESSED_FROM);
  const values = Array.from(rows, (row) => history.decided(row)[parameter.name]);
  // Of facts that agree on every edit, one that is relative to the proposal and one that is not are both kept.
  const read = sourcesFor(history, parameter, rows)
    .sort((a, b) => factBits(history, a) - factBits(history, b))
    .map((field) => readOn(history, rows, field));
  const isRelativeSource = ({ field }: Sampled) => compounds(history, parameter, { of: field.name });
  const others = read.filter((source) => !isRelativeSource(source));
  // Ids and choices are not deduplicated: those that agree on a few edits often differ on other rows.
  const sources = [...distinct(read.filter(isRelativeSource)), ...(isNumeric(parameter) ? distinct(others) : others)];
  const isWhole = values.every(Number.isInteger);
  const guessed = tally(values.keys(), (index) => {
    const value = values[index];
    if (value !== undefined && isAbsent(value) && history.kind.agent) return [JSON.stringify({ omit: true })];
    if (value === undefined || isWithheld(value)) return [];
    const isConstant = !Array.isArray(value) && canBeNamed(history.kind, parameter, value);
    const computed = sources.flatMap(({ field, values: wholes }) =>
      guesses(field, wholes[index], value, [wholes[index - 1], values[index - 1]], isWhole),
    );
    const emptying = isEmptyList(value) && history.kind.agent && parameter.name.endsWith("[]") ? [NO_ITEMS] : [];
    return [...(isConstant ? [value] : emptying), ...computed].map((rule) => JSON.stringify(rule));
  });
  const isWritten = (rule: ParameterRule) => rows.some((row) => reasonStatesNumber(history, row, rule));
  return guessed
    .map(([key, count]) => ({ rule: JSON.parse(key) as ParameterRule, count }))
    .filter(({ rule, count }) => count >= 2 || isWritten(rule))
    .slice(0, GUESSES_COUNTED)
    .map(({ rule }) => rule);
}

/** Whether a row's reason gives a rule's own number: "15% restocking fee" for 85% of an amount. */
export function reasonStatesNumber(history: History, row: number, rule: ParameterRule | null | undefined) {
  if (!isFactRule(rule) || (rule.share === undefined) === (rule.less === undefined)) return false;
  const own = rule.share === undefined ? [rule.less] : [rule.share, rounded(Math.abs(1 - rule.share), 3)];
  return numbersIn(history, row).some((number) => own.includes(number));
}

/** A rule's description length in bits. Among rules that explain the same edits, the shortest is preferred. */
function complexityOf(history: History, parameter: Field, rule: ParameterRule) {
  if (!isFactRule(rule)) return 0;
  const numbers = Number(rule.share !== undefined) + Number(rule.less !== undefined) + Number(!!rule.round) / 8;
  // A kind's lesson is recalled before the proposal, so prefer a relative rule: "85% of the order total" would overpay
  // for one item. An agent's lesson also edits the call afterwards, so avoid one: "85% of the proposed amount" could be
  // applied twice.
  const isPreferred = compounds(history, parameter, rule) !== !!history.kind.agent;
  return factBits(history, factNamed(history.kind, rule.of)) + 8 * numbers + (isPreferred ? 0 : 7);
}

/**
 * The rules that explain how people set a parameter on the `edited` rows, the one that explains the most first: a
 * constant, a cap, another fact's value, a share or a multiple of a fact less a fee, or leaving it out. Each explains at least two
 * edits that those before it do not, or has its number written in a reason.
 */
export function parameterRules(history: History, proposals: Proposals, name: string, edited: Rows): ParameterRule[] {
  const parameter = history.kind.parameters.find((field) => field.name === name);
  if (!parameter) {
    const isCommon = (isSo: (value: unknown) => boolean) =>
      keep(edited, (row) => isSo(history.decided(row)[name])).length >= 2;
    return [...(isCommon(isAbsent) ? [{ omit: true } as const] : []), ...(isCommon(isEmptyList) ? [NO_ITEMS] : [])];
  }
  if (edited.length === 0) return [];
  const edits = spread(edited, EDITS_READ);
  const explainedBy = (rule: ParameterRule, rows: Rows) => {
    const names = factsShared({ decision: null, [name]: rule });
    return keep(rows, (row) => {
      const { decision, [name]: value } = history.decided(row);
      const given = follow({ decision, [name]: rule }, proposals[row] ?? null, history.values(row, names))?.[name];
      return given !== undefined && value !== undefined && sameValue(given, value);
    });
  };
  /** Where people only ever lowered a number, a rule must not raise it, as in paying 200 on a claim for 90. */
  const neverRaising = (rule: ParameterRule, rows: Rows): ParameterRule => {
    const wasLowered = (row: number) =>
      history.isAccepted(row) && Number(proposals[row]?.[name]) > Number(history.decided(row)[name]);
    if (rule === 0 || !isNumeric(parameter) || !rows.every(wasLowered) || compounds(history, parameter, rule))
      return rule;
    return isFactRule(rule) ? { ...rule, cap: true } : { atMost: Number(rule) };
  };
  // Unedited proposals break ties between rules that copy an id or a choice.
  const proposalsOf = new Set(Array.from(edits, (row) => proposals[row]?.decision));
  const unedited = isNumeric(parameter)
    ? new Int32Array()
    : spread(
        keep(history.rows, (row) => history.isAccepted(row) && proposalsOf.has(proposals[row]?.decision)),
        EDITS_READ,
      );
  /** Rounding a small number lets some share fit by chance, so a rounded share has to explain more. */
  const weightOf = (rule: ParameterRule, rows: Rows) => rows.length - Number(isFactRule(rule) && !!rule.round);
  const rated = guessedFrom(history, parameter, edits)
    .map((rule) => ({
      rule,
      rows: explainedBy(rule, edits),
      agrees: explainedBy(rule, unedited).length,
      bits: complexityOf(history, parameter, rule),
    }))
    .sort((a, b) => weightOf(b.rule, b.rows) - weightOf(a.rule, a.rows) || b.agrees - a.agrees || a.bits - b.bits);

  const explained = new Set<number>();
  const chosen: ParameterRule[] = [];
  for (const { rule, rows } of rated) {
    const added = keep(rows, (row) => !explained.has(row));
    if (weightOf(rule, added) < 2 && !added.some((row) => reasonStatesNumber(history, row, rule))) continue;
    for (const row of added) explained.add(row);
    if (chosen.push(neverRaising(rule, rows)) === RULES_PER_PARAMETER) break;
  }
  return chosen;
}

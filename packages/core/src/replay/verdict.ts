import { counted } from "@overrule/language";
import { binomialTestBits, type Split, surprise } from "./significance.ts";

/** Of the decisions that a lesson changes: those it fixes, those it makes worse, and those that stay wrong. */
export type Effect = Split & { missed: number };

/** The statistics of a replay, from which the verdict is computed. */
interface Findings {
  own: Effect;
  /** The baseline: its effect if it applied to every decision. That takes a full pass, so it is computed lazily. */
  everywhere(): Effect;
  /** Its description length in bits, which corrects for the number of lessons that a search could have tried. */
  price: number;
  /** Computed lazily: its description length given the active lessons, and the evidence that more rules remain. */
  besideActive?(): { price: number; moreRulesBits: number };
  /** The effect and description length of its trigger alone. If that is significant, adding exceptions keeps it so. */
  bare?(): { own: Effect; price: number };
  /** The number of decisions that the kind has. The search ran once for each, which is a multiple comparison. */
  decisions: number;
  /** Earlier lessons, or reasons that agree, show that people's corrections follow rules. */
  expected: boolean;
  /** The kind has no accepted decision, so there can be no counterexample. */
  onlyOverrides: boolean;
  /** Proposals that followed it and were accepted. They are no evidence, but they outweigh a few overrides. */
  echoes: number;
  /** What it gets right and what it breaks, recent decisions weighing more. */
  recent: Split;
  right: number;
  wrong: number;
  /** False if there were no proposals to compare with. A sign test would then reward predicting the majority class. */
  beatsProposals: boolean;
  /** How many of the newest matching decisions go against it, where the older ones were for it. */
  turnedAgainst: number;
  disputed: boolean;
}

const MIN_CORRECTIONS = 3;
/** Two decisions weigh at most this, so one or two mistakes after a quiet period cannot fail a lesson. */
const MIN_RECENT_WEIGHT = 2;
/**
 * The significance level in bits, after the correction for multiple comparisons. It is stricter where there may be
 * nothing to find at all.
 */
const MARGIN_BITS = { expected: 2.5, unexpected: 5 };
/**
 * Evidence that more rules remain lowers the margin by its excess over `least`, the noise level, by up to `most` bits.
 */
const MORE_RULES_BITS = { least: 1.5, most: 3.5 };

export function ruleVerdict(findings: Findings): { verdict: "pass" | "thin" | "fail"; note?: string } {
  const { own, right, wrong } = findings;
  const thin = (note: string) => ({ verdict: "thin" as const, note });
  const fail = (note: string) => ({ verdict: "fail" as const, note });

  if (findings.turnedAgainst > 0)
    return fail(`Most of the newest ${findings.turnedAgainst} matching decisions go against it.`);
  if (own.for + findings.echoes <= own.against && own.against > 0)
    return fail("It does not fix more past decisions than it breaks.");
  if (findings.recent.against > Math.max(findings.recent.for, MIN_RECENT_WEIGHT) && !findings.disputed)
    return fail("Recent decisions weigh more than old ones, and they go against it.");
  if (wrong > right && !findings.disputed)
    return (own.for === 0 ? fail : thin)("People decided otherwise in most cases that it matches.");
  if (own.for === 0) return thin("No correction supports it.");
  if (own.for <= own.against) return thin("It is overridden as often as corrections asked for it.");
  if (findings.disputed)
    return thin("People disagree: at least one person usually decides these cases another way. Settle that first.");
  if (own.for < MIN_CORRECTIONS)
    return thin(`It rests on ${counted(own.for, "correction")}: too few to rule out chance.`);

  if (findings.onlyOverrides)
    return thin("Only overrides are on record. Without accepted decisions, nothing can speak against it.");
  const doubt = statisticalDoubt(findings);
  return doubt ? thin(doubt) : { verdict: "pass" };
}

/** The cheap tests come first, so that a clear case costs no pass over all decisions. */
function statisticalDoubt(findings: Findings) {
  const { own } = findings;
  const margin =
    Math.log2(Math.max(1, findings.decisions - 1)) + MARGIN_BITS[findings.expected ? "expected" : "unexpected"];
  const signTest = (effect: Effect) => (findings.beatsProposals ? binomialTestBits(effect) : 0);
  // A real pattern may still be too weak to act on, and selection bias grows with the size of the search.
  const isStrong = (price: number) => own.against === 0 || binomialTestBits(own) >= 2.5 + price / 8;
  if (signTest(own) >= findings.price + margin && isStrong(findings.price)) return undefined;

  const everywhere = findings.everywhere();
  const withMissed = (effect: Effect) => ({ for: effect.for, against: effect.against + effect.missed });
  // The better of a sign test and Fisher's exact test against the other decisions.
  const evidence = (effect: Effect) =>
    Math.max(signTest(effect), surprise(effect, everywhere), surprise(withMissed(effect), withMissed(everywhere)));
  if (evidence(own) >= findings.price + margin && isStrong(findings.price)) return undefined;

  const beside = findings.besideActive?.();
  const price = Math.min(findings.price, beside?.price ?? Infinity);
  const relief = Math.min(MORE_RULES_BITS.most, Math.max(0, (beside?.moreRulesBits ?? 0) - MORE_RULES_BITS.least));
  const isSignificant = (tried: { own: Effect; price: number } | undefined) =>
    tried !== undefined && evidence(tried.own) >= tried.price + margin - relief;
  if (!isSignificant({ own, price }) && !isSignificant(findings.bare?.()))
    return "Among so many possible conditions, one could fit this well by chance.";
  return isStrong(price) ? undefined : "The pattern is real, but it may break as many new cases as it fixes.";
}

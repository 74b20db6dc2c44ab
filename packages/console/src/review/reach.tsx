import { type Draft, describeScope, LEVELS, LEVELS_IN_WORDS } from "@overrule/core";
import { capitalized } from "@overrule/language";

type Reach = Pick<Draft, "level" | "scope">;

const WIDTHS = ["person", "team", "tenant"];

/** Says so where a version would be enforced harder or less, or reach more people, than the one that was approved. */
export function ReachNote({
  approved = { level: "advise" },
  next,
}: {
  approved?: Pick<Reach, "level"> & Partial<Reach>;
  next: Reach;
}) {
  const { level, scope } = approved;
  const isRaised = LEVELS.indexOf(next.level) > LEVELS.indexOf(level);
  const isLowered = LEVELS.indexOf(next.level) < LEVELS.indexOf(level);
  const isWidened = scope && WIDTHS.indexOf(next.scope.type) > WIDTHS.indexOf(scope.type);
  if (!isRaised && !isLowered && !isWidened) return null;
  return (
    <p className="ovr-note">
      {isRaised && (
        <>
          <strong>This raises the level to {capitalized(next.level)}.</strong> {LEVELS_IN_WORDS[next.level]}{" "}
        </>
      )}
      {isLowered && (
        <>
          <strong>
            This lowers the level from {capitalized(level)} to {capitalized(next.level)}.
          </strong>{" "}
          {level === "gate" && "A proposal that contradicts it is no longer stopped. "}
        </>
      )}
      {isWidened && (
        <strong>
          This widens it from {describeScope(scope)} to {describeScope(next.scope)}.{" "}
        </strong>
      )}
      That takes effect only once this version is approved.
    </p>
  );
}

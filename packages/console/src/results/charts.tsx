import type { Results } from "@overrule/client";
import { counted } from "@overrule/language";
import { Chart } from "./chart.tsx";
import { number, outOf, percent, shortDay, successOf } from "./figures.ts";

const MAX_DAYS = 90;

const sum = (counts: number[]) => counts.reduce((all, count) => all + count, 0);

const together = (days: Results["days"]) => ({
  attempts: sum(days.map(({ attempts }) => attempts)),
  accepted: sum(days.map(({ accepted }) => accepted)),
  corrections: sum(days.map(({ corrections }) => corrections)),
});

export function Decisions({ days, weeks }: Results) {
  const isWeekly = days.length > MAX_DAYS;
  const starts = isWeekly ? weeks.map(({ week }) => week) : days.map(({ day }) => day);
  const spans = starts.map((start, index) => ({
    label: shortDay(start),
    ...together(days.filter(({ day }) => day >= start && day < (starts[index + 1] ?? "9"))),
  }));
  const by = isWeekly ? "Week of" : "Day";
  const all = together(days);
  const lastWeek = together(days.slice(-7));
  const lately =
    lastWeek.attempts > 0 && lastWeek.attempts < all.attempts
      ? `, and ${percent(lastWeek.accepted / lastWeek.attempts)} in the last 7 days`
      : "";
  return (
    <>
      <Chart
        title="First-attempt success"
        figure={percent(successOf(all) ?? 0)}
        summary={`of ${counted(all.attempts, "decided proposal")}${lately}`}
        definition="Of the proposals that a person decided on, the share that needed no correction."
        whenEmpty="Nobody decided on a proposal in this period. Try a longer one, or see the preflight."
        by={by}
        name="Accepted"
        isShare
        points={spans.map((span) => ({ label: span.label, value: successOf(span), told: outOf(span) }))}
      />
      <Chart
        title="Corrections"
        figure={number(all.corrections)}
        summary={`in ${counted(days.length, "day")}`}
        definition="Changed proposals, missed steps and instructions in the chat. Days are in UTC."
        whenEmpty="Nobody corrected the agent in this period."
        by={by}
        name="Corrections"
        points={spans.map(({ label, corrections }) => ({ label, value: corrections }))}
      />
    </>
  );
}

export function Learning({ weeks, validity, freshness }: Results) {
  const judged = validity.unchanged + validity.revised + validity.gone;
  const held = sum(Object.values(freshness));
  return (
    <>
      <Chart
        title="Lessons learned a week"
        figure={number(sum(weeks.map(({ learned }) => learned)))}
        summary={`in ${counted(weeks.length, "week")}`}
        definition="Lessons by the week of their first approval. Revisions do not count."
        whenEmpty="No new lesson was approved in this period. Proposed ones wait in the inbox."
        by="Week of"
        name="Lessons"
        points={weeks.map(({ week, learned }) => ({ label: shortDay(week), value: learned }))}
      />
      <Chart
        title="Still valid after 30 days"
        figure={percent((judged - validity.gone) / judged)}
        summary={`of ${counted(judged, "lesson")}`}
        definition="Of all lessons first approved 30 or more days ago, those still active after their 30th day."
        whenEmpty="No lesson is 30 days old yet."
        by="After 30 days"
        name="Lessons"
        points={[
          { label: "Unchanged", value: validity.unchanged, tone: "good" },
          { label: "Revised", value: validity.revised },
          { label: "Not active", value: validity.gone, tone: "bad" },
        ]}
      />
      <Chart
        title="Freshness"
        figure={percent(freshness.week / held)}
        summary={`confirmed within 7 days, of ${counted(held, "lesson")}`}
        definition="Active and stale lessons, by the days since a person approved them or decided as they say."
        whenEmpty="No lesson is active yet."
        by="Days since confirmed"
        name="Lessons"
        points={[
          { label: "0–7", value: freshness.week, tone: "good" },
          { label: "7–14", value: freshness.fortnight },
          { label: "14–30", value: freshness.month, tone: "warn" },
          { label: "30+", value: freshness.older, tone: "warn" },
          { label: "Stale", value: freshness.stale, tone: "bad" },
        ]}
      />
    </>
  );
}

import { type ComponentType, lazy, Suspense } from "react";
import type { Tone } from "../ui/badge.tsx";
import { number } from "./figures.ts";

export interface Series {
  /** The label of the values. */
  name: string;
  isShare?: boolean;
  /** `told` replaces the value in the table. */
  points: { label: string; value: number | null; told?: string; tone?: Tone }[];
}

const Unloaded = () => <p className="ovr-notice">The chart did not load. Reload the page, or open its table.</p>;
const Plot = lazy<ComponentType<Series>>(() => import("./plot.tsx").catch(() => ({ default: Unloaded })));

interface Props extends Series {
  title: string;
  figure: string;
  /** Follows the figure. */
  summary: string;
  definition: string;
  /** The heading of the labels' column. */
  by: string;
  whenEmpty: string;
}

/** A headline figure, its chart, its definition, and the chart's numbers as a table. */
export function Chart({ title, figure, summary, definition, by, whenEmpty, ...series }: Props) {
  const isEmpty = series.points.every(({ value }) => (series.isShare ? value === null : !value));
  return (
    <section className="ovr-chart" aria-label={title}>
      <h3>{title}</h3>
      {isEmpty ? (
        <p className="ovr-notice">{whenEmpty}</p>
      ) : (
        <>
          <p>
            <strong>{figure}</strong> <span className="ovr-muted">{summary}</span>
          </p>
          <div className="ovr-plot" aria-hidden>
            <Suspense>
              <Plot {...series} />
            </Suspense>
          </div>
        </>
      )}
      <p className="ovr-definition">{definition}</p>
      {!isEmpty && (
        <details>
          <summary>Show as a table</summary>
          <table className="ovr-table">
            <thead>
              <tr>
                <th>{by}</th>
                <th data-number>{series.name}</th>
              </tr>
            </thead>
            <tbody>
              {series.points.map(({ label, value, told }) => (
                <tr key={label}>
                  <td>{label}</td>
                  <td data-number>{told ?? number(value ?? 0)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
    </section>
  );
}

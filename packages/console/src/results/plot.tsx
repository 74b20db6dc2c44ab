import { Bar, CartesianGrid, Cell, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { Series } from "./chart.tsx";
import { number, percent } from "./figures.ts";

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--ovr-muted)", fontSize: 11 } };
const ACCENT = "var(--ovr-accent)";
const MAX_DOTS = 45;

/** Shares are a line, and counts are bars. This is the one file that loads recharts. */
export default function Plot({ name, points, isShare }: Series) {
  const format = isShare ? percent : number;
  const mark = { dataKey: "value", name, isAnimationActive: false };
  return (
    <ResponsiveContainer>
      <ComposedChart data={points} accessibilityLayer={false} margin={{ top: 8, right: 8 }}>
        <CartesianGrid vertical={false} stroke="var(--ovr-line)" />
        <XAxis
          {...AXIS}
          dataKey="label"
          minTickGap={28}
          interval={points.length > 5 ? "equidistantPreserveStart" : 0}
        />
        <YAxis
          {...AXIS}
          width={44}
          tickFormatter={format}
          allowDecimals={isShare === true}
          domain={[0, isShare ? 1 : "auto"]}
        />
        <Tooltip
          formatter={(value) => format(Number(value))}
          separator=": "
          cursor={{ stroke: "var(--ovr-line)" }}
          isAnimationActive={false}
          itemStyle={{ color: "inherit", padding: 0 }}
          contentStyle={{ background: "var(--ovr-surface)", borderColor: "var(--ovr-line)", borderRadius: 6 }}
        />
        {isShare ? (
          <Line
            {...mark}
            stroke={ACCENT}
            strokeWidth={2}
            connectNulls
            dot={{ r: points.length > MAX_DOTS ? 1 : 2, fill: ACCENT }}
          />
        ) : (
          <Bar {...mark} fill={ACCENT} radius={[2, 2, 0, 0]} maxBarSize={40}>
            {points.map(({ label, tone }) => (
              <Cell key={label} fill={tone ? `var(--ovr-${tone})` : ACCENT} />
            ))}
          </Bar>
        )}
      </ComposedChart>
    </ResponsiveContainer>
  );
}

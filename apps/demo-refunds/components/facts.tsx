/** A row of labelled values. */
export const Facts = ({ values }: { values: Record<string, string | number> }) => (
  <dl>
    {Object.entries(values).map(([label, value]) => (
      <div key={label}>
        <dt className="muted">{label}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

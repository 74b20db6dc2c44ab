import { GROUNDS, GROUNDS_IN_WORDS, type Grounds } from "@overrule/core";
import { useId } from "react";

export function GroundsField({
  value,
  among = GROUNDS,
  onChange,
}: {
  value?: Grounds;
  among?: readonly Grounds[];
  onChange: (grounds: Grounds) => void;
}) {
  const name = useId();
  return (
    <fieldset className="ovr-grounds">
      <legend>
        Why? <span className="ovr-muted">This goes into the audit log.</span>
      </legend>
      {among.map((grounds, index) => (
        <label key={grounds} className="ovr-check">
          <input
            type="radio"
            name={name}
            checked={grounds === value}
            data-autofocus={index === 0 || undefined}
            onChange={() => onChange(grounds)}
          />
          {GROUNDS_IN_WORDS[grounds]}
        </label>
      ))}
    </fieldset>
  );
}

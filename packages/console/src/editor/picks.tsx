import { useId, useState } from "react";

const MOST_SHOWN = 12;

/**
 * Any number of [value, words] options, in the order in which they are picked. A few are all shown. One of many, or
 * any value where `open`, is typed.
 */
export function Picks({
  label,
  options,
  picked,
  open,
  numbered,
  onChange,
}: {
  label: string;
  options: readonly (readonly [string, string])[];
  picked: string[];
  open?: boolean;
  numbered?: boolean;
  onChange: (picked: string[]) => void;
}) {
  const id = useId();
  const [text, setText] = useState("");
  const words = new Map(options);
  const isMany = options.length > MOST_SHOWN;
  const shown = new Set([...(isMany ? [] : words.keys()), ...picked]);
  const typed = text.trim();
  const isKnown = typed !== "" && (open || words.has(typed));

  function add() {
    if (!isKnown) return;
    onChange([...new Set([...picked, typed])]);
    setText("");
  }

  return (
    <fieldset className="ovr-picks" aria-label={label}>
      {[...shown].map((value) => (
        <label key={value} className="ovr-check">
          <input
            type="checkbox"
            checked={picked.includes(value)}
            onChange={(event) =>
              onChange(event.target.checked ? [...picked, value] : picked.filter((one) => one !== value))
            }
          />
          {numbered && picked.includes(value) && `${picked.indexOf(value) + 1}. `}
          {words.get(value) ?? value}
        </label>
      ))}
      {(open || isMany) && (
        <>
          <input
            className="ovr-input"
            list={id}
            aria-label={`Add to ${label}`}
            aria-invalid={typed !== "" && !isKnown}
            placeholder="Type one, then Enter"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onBlur={add}
            onKeyDown={(event) => event.key === "Enter" && add()}
          />
          <datalist id={id}>
            {options.map(([value, name]) => (
              <option key={value} value={value} label={name} />
            ))}
          </datalist>
        </>
      )}
    </fieldset>
  );
}

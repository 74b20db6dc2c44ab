import { useId, useState } from "react";
import { Picker } from "../ui/picker.tsx";

const MAX_SHOWN = 12;

/**
 * Any number of [value, words] options, in the order in which they are picked. A few are all shown, and one of
 * many is searched for. Where `open`, any value can be typed.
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
  const isMany = options.length > MAX_SHOWN;
  const shown = new Set([...(isMany ? [] : words.keys()), ...picked]);
  const typed = text.trim();

  function add() {
    if (typed === "") return;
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
      {isMany && !open && (
        <Picker
          adds
          label={`Add to ${label}`}
          text="Add"
          options={() => options.flatMap(([value, name]) => (picked.includes(value) ? [] : { value, label: name }))}
          onChange={(value) => onChange([...picked, value])}
        />
      )}
      {open && (
        <>
          <input
            className="ovr-input"
            list={id}
            aria-label={`Add to ${label}`}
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

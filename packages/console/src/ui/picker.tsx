import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";

export interface PickerOption {
  value: string;
  label: string;
  /** The heading that it is listed under. Options of one group must be next to each other. */
  group?: string;
}

/** Each group is cut on its own, so that a long one does not hide those after it. */
const MAX_IN_GROUP = 60;

/** The options that hold every word of a search, in their label or their group. */
function matching(options: PickerOption[], search: string) {
  const words = search.toLowerCase().split(/[\s_.]+/);
  return options.filter(({ label, group }) => words.every((word) => `${label} ${group}`.toLowerCase().includes(word)));
}

interface PickerProps {
  label: string;
  /** What the closed picker shows. */
  text: string;
  value?: string;
  /** Called when it opens, since hundreds of options may have to be worked out. */
  options: () => PickerOption[];
  /** It adds something, and looks like the other buttons that do. */
  adds?: boolean;
  onChange: (value: string) => void;
}

/** One choice among many, found by typing. */
export function Picker({ label, text, value, options, adds, onChange }: PickerProps) {
  const button = useRef<HTMLButtonElement>(null);
  const [listed, setListed] = useState<PickerOption[]>();
  function close(chosen?: string) {
    setListed(undefined);
    button.current?.focus();
    if (chosen !== undefined && chosen !== value) onChange(chosen);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the focus has left its controls.
    <span
      className="ovr-picker"
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || setListed(undefined)}
    >
      <button
        ref={button}
        type="button"
        className={adds ? "ovr-add" : "ovr-input"}
        aria-label={adds ? label : `${label}: ${text}`}
        aria-haspopup="listbox"
        aria-expanded={listed !== undefined}
        // Safari gives a pressed button no focus, so the list would close on blur and open again on click.
        onMouseDown={(event) => listed && event.preventDefault()}
        onClick={() => (listed ? close() : setListed(options()))}
      >
        {text}
      </button>
      {listed && <Options options={listed} value={value} onClose={close} />}
    </span>
  );
}

function Options({
  options,
  value,
  onClose,
}: {
  options: PickerOption[];
  value?: string;
  onClose: (chosen?: string) => void;
}) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState("");
  const found = matching(options, search);
  const shown = found.filter(
    (option, index) => index < MAX_IN_GROUP || found[index - MAX_IN_GROUP]?.group !== option.group,
  );
  const [active, setActive] = useState(() =>
    Math.max(
      0,
      shown.findIndex((option) => option.value === value),
    ),
  );
  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive(shown.length > 0 ? (active + step + shown.length) % shown.length : 0);
    else if (event.key === "Escape") onClose();
    else if (event.key === "Enter" && !event.nativeEvent.isComposing) onClose(shown[active]?.value);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="ovr-options">
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        placeholder="Search…"
        autoComplete="off"
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label="Matches" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
        {shown.map((option, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the search box has the keys.
          <div
            key={option.value}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            data-group={option.group === shown[index - 1]?.group ? undefined : option.group}
            onClick={() => onClose(option.value)}
          >
            <span>{option.label}</span>
          </div>
        ))}
      </div>
      <p className="ovr-hint" role="status">
        {found.length === 0 && "Nothing matches. Try fewer words."}
        {found.length > shown.length && `${(found.length - shown.length).toLocaleString("en")} more. Type to find one.`}
      </p>
    </div>
  );
}

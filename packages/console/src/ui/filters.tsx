import { href, useAddress } from "../shell/address.ts";
import { Select } from "./select.tsx";

/** Chooses the address's value for `name`, and returns to the first page. A value from a link shows even if unlisted. */
export function Filter({ name, label, options }: { name: string; label: string; options: [string, string][] }) {
  const { query, setQuery } = useAddress();
  const value = query[name] ?? "";
  const unlisted = value === "" || options.some(([option]) => option === value) ? [] : [[value, value] as const];
  return (
    <Select
      label={label}
      value={value}
      options={[["", `Any ${label.toLowerCase()}`], ...options, ...unlisted]}
      onChange={(chosen) => setQuery({ [name]: chosen, cursor: undefined })}
    />
  );
}

export const peopleOptions = (people: { id: string; name: string | null }[] = []) =>
  people.map(({ id, name }): [string, string] => [id, name ?? id]).sort((a, b) => a[1].localeCompare(b[1]));

export function DateFilters() {
  const { query, setQuery } = useAddress();
  return (["from", "to"] as const).map((name) => (
    <label key={name} className="ovr-date">
      {name === "from" ? "From" : "To"}
      <input
        type="date"
        className="ovr-input"
        max="9998-12-31"
        value={query[name] ?? ""}
        onChange={(event) => setQuery({ [name]: event.target.value, cursor: undefined })}
      />
    </label>
  ));
}

function midnight(day = "", daysLater = 0) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  // While a year is being typed it is 2, then 20.
  return time.getFullYear() > 1900 && time.getFullYear() < 9999 ? time.toISOString() : undefined;
}

/** The days of `DateFilters`, both included and in the reader's time zone, as a route takes them. */
export const periodOf = ({ from, to }: Record<string, string | undefined>) => ({
  from: from && midnight(from),
  until: to && midnight(to, 1),
});

export const ClearFilters = () => <a href={href([useAddress().screen])}>clear the filters</a>;

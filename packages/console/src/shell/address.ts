import { useMemo, useSyncExternalStore } from "react";

type Path = readonly (string | number)[];
type Query = Record<string, string | number | undefined>;

/** `href(["lessons", "L3", 2], { tab: "broken" })` is "#/lessons/L3/2?tab=broken". Empty values are left out. */
export function href(path: Path, query: Query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = given.length > 0 ? `?${new URLSearchParams(given as [string, string][])}` : "";
  return `#/${path.map(encodeURIComponent).join("/")}${search}`;
}

/** `replace` keeps the step out of the browser's history, as suits a filter. */
export function go(address: string, { replace = false } = {}) {
  const url = new URL(address, location.href);
  if (replace) location.replace(url);
  else location.assign(url);
  // The browser's own event comes a task later, by when a controlled input would have lost its caret.
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function subscribe(onChange: () => void) {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

function read(hash: string) {
  const [, path = "", search] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  const query: Record<string, string | undefined> = Object.fromEntries(new URLSearchParams(search));
  try {
    const [screen = "", ...rest] = path.split("/").filter(Boolean).map(decodeURIComponent);
    return { screen, path: rest, query };
  } catch {
    // A link truncated inside a percent-escape matches no screen.
    return { screen: path, path: [], query };
  }
}

/** Where the reviewer is: "#/lessons/L3/2" has the screen "lessons" and the path ["L3", "2"]. */
export function useAddress() {
  const hash = useSyncExternalStore(
    subscribe,
    () => location.hash,
    () => "",
  );
  return useMemo(() => {
    const address = read(hash);
    const setQuery = (changes: Query) =>
      go(href([address.screen, ...address.path], { ...address.query, ...changes }), { replace: true });
    return { ...address, setQuery };
  }, [hash]);
}

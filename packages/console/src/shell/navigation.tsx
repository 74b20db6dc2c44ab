import { useEffect, useRef } from "react";
import { href } from "./address.ts";
import { SCREENS, type Screen } from "./screens.ts";
import { Shortcuts } from "./shortcuts.tsx";

/** A sidebar, or on a phone a strip that scrolls sideways. */
export function Navigation({ current }: { current?: Screen }) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (current) link.current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  return (
    <nav className="ovr-nav" aria-label="Console">
      {[...new Set(SCREENS.map(({ group }) => group))].map((group) => (
        <div key={group}>
          <p className="ovr-eyebrow">{group}</p>
          {SCREENS.filter((screen) => screen.group === group).map((screen) => (
            <a
              key={screen.path}
              ref={screen === current ? link : undefined}
              href={href([screen.path])}
              aria-current={screen === current ? "page" : undefined}
            >
              {screen.name} {screen.Count && <screen.Count />}
            </a>
          ))}
        </div>
      ))}
      <Shortcuts />
    </nav>
  );
}

import { useEffect, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { shortcutOf } from "../ui/keys.ts";
import { setSingleKeys, useSingleKeys } from "../ui/single-keys.ts";
import { go, href } from "./address.ts";
import { SCREENS } from "./screens.ts";

const KEYS = [
  ["Next item in the inbox", "J"],
  ["Previous item", "K"],
  ["Approve, renew or roll back", "A"],
  ["Edit, or settle a disagreement", "E"],
  ["Reject, withdraw or dismiss", "R"],
  ["Write a lesson", "N"],
  ["Propose what you have written", "Ctrl or ⌘ + Enter"],
  ["Search lessons or corrections", "/"],
  ["Tick a confirmation", "Space"],
  ["Confirm", "Enter"],
  ["Close without deciding", "Esc"],
];

/** G and then a screen's key opens that screen, however long the pause: a slow G, A must not start an approval. */
function useScreenKeys() {
  useEffect(() => {
    let isAfterG = false;
    function onKey(event: KeyboardEvent) {
      const key = shortcutOf(event);
      const screen = isAfterG && SCREENS.find((one) => one.key === key);
      isAfterG = key === "g";
      if (!screen) return;
      event.preventDefault();
      go(href([screen.path]));
    }
    // In the capture phase, so that the second key is not also taken for a screen's own.
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  }, []);
}

export function Shortcuts() {
  const [isOpen, setOpen] = useState(false);
  const areOn = useSingleKeys();
  useScreenKeys();
  const screens = SCREENS.map(({ name, key }) => [`Go to ${name}`, "G", key.toUpperCase()]);
  return (
    <>
      <Button className="ovr-keys-button" shortcut="?" onClick={() => setOpen(true)}>
        Shortcuts
      </Button>
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <label className="ovr-check">
            <input type="checkbox" checked={areOn} onChange={(event) => setSingleKeys(event.target.checked)} />
            Use single-key shortcuts in this browser
          </label>
          <dl className="ovr-keys">
            {[...KEYS, ...screens].map(([what, first, second]) => (
              <div key={what}>
                <dt>{what}</dt>
                <dd>
                  <kbd>{first}</kbd>{" "}
                  {second && (
                    <>
                      then <kbd>{second}</kbd>
                    </>
                  )}
                </dd>
              </div>
            ))}
          </dl>
          <footer>
            <Button onClick={() => setOpen(false)}>Close</Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}

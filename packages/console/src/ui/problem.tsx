import { capitalized } from "@overrule/core";
import { isRefusal } from "./loaded.tsx";

/** Why a change did not happen. */
export function Problem({ error }: { error: Error | null }) {
  if (!error) return null;
  // The runtime starts with the path of the field at fault, which is for programmers.
  const said = capitalized(error.message.replace(/^lesson[\w.[\]]*: /, ""));
  return (
    <p className="ovr-note" data-tone="bad" role="alert">
      {isRefusal(error) ? said : "Overrule did not answer, so this may not have happened. Try again in a moment."}
    </p>
  );
}

import { OverruleError } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { isRefusal } from "./loaded.tsx";

/** Removes the field path that starts the runtime's messages, as in "timeZone: …", which is meant for programmers. */
function withoutFieldNames(error: Error) {
  if (!OverruleError.is(error) || !error.field) return error.message;
  return error.message.replace(/(^|; )[a-z][\w.[\]]*: /g, "$1").replaceAll(".; ", ". ");
}

/** Why a change did not happen. */
export function Problem({ error }: { error: Error | null }) {
  if (!error) return null;
  const said = capitalized(withoutFieldNames(error));
  return (
    <p className="ovr-note" data-tone="bad" role="alert">
      {isRefusal(error) ? said : "Overrule did not answer, so this may not have happened. Try again in a moment."}
    </p>
  );
}

import { listed } from "@overrule/language";
import { useRoute } from "../api.tsx";
import { isRefusal } from "../ui/loaded.tsx";
import { href } from "./address.ts";

/** What holds on every screen: a kill switch that is on, and figures that are no longer fresh. */
export function Banners() {
  const { data, error } = useRoute("GET /v1/kill-switch", {});
  const kinds = data?.switches.map(({ kind }) => kind) ?? [];
  const stopped = kinds.includes(null)
    ? "everything"
    : listed(
        kinds.map((kind) => `“${kind}”`),
        "and",
      );
  return (
    <div role="status">
      {kinds.length > 0 && (
        <p className="ovr-banner" data-tone="bad">
          <strong>The kill switch is on for {stopped}.</strong> The agent gets no lessons there, and no gate holds.{" "}
          <a href={href(["kill-switch"])}>Manage</a>
        </p>
      )}
      {data && error && !isRefusal(error) && (
        <p className="ovr-banner" data-tone="warn">
          <strong>Overrule cannot be reached.</strong> What you see may be out of date. This page keeps trying.
        </p>
      )}
    </div>
  );
}

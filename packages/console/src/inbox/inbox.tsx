import { useRoute } from "../api.tsx";
import { Loaded } from "../loaded.tsx";
import { Shelf } from "../shelf.tsx";

export function Inbox() {
  const flags = useRoute("GET /v1/flags", {}).data?.flags ?? [];
  return (
    <Loaded query={useRoute("GET /v1/lessons", { status: "proposed" })}>
      {({ lessons }) => (
        <Shelf
          lessons={lessons}
          flags={flags}
          whenEmpty="When someone overrides the agent and says why, a lesson or a flag appears here within seconds."
        />
      )}
    </Loaded>
  );
}

import { useRoute } from "../api.tsx";
import { Filter } from "./filters.tsx";

const useKinds = () => useRoute("GET /v1/kinds", {}, { every: false }).data?.kinds ?? [];

/** What to call a control that chooses among the tenant's agents and kinds. */
export function useKindLabel() {
  const kinds = useKinds();
  const agents = kinds.filter(({ spec }) => spec.agent).length;
  return agents === 0 ? "Kind" : agents === kinds.length ? "Agent" : "Agent or kind";
}

export function KindFilter() {
  return <Filter name="kind" label={useKindLabel()} options={useKinds().map(({ spec }) => [spec.name, spec.name])} />;
}

import type { KindSpec } from "@overrule/core";
import type { ReactNode } from "react";
import { useRoute } from "../api.tsx";
import { useAddress } from "../shell/address.ts";
import { useKindLabel } from "./kind-filter.tsx";
import { Loaded, Notice } from "./loaded.tsx";
import { Select } from "./select.tsx";

/** Gives the kind that the address names, or else the first, and a control to choose another where there is one. */
export function WithKind({ children }: { children: (kind: KindSpec, chooser: ReactNode) => ReactNode }) {
  const { query, setQuery } = useAddress();
  const label = useKindLabel();
  return (
    <Loaded query={useRoute("GET /v1/kinds", {})}>
      {({ kinds }) => {
        const kind = (kinds.find(({ spec }) => spec.name === query.kind) ?? kinds[0])?.spec;
        if (!kind)
          return (
            <Notice title="No kind of decision yet">
              Ask your developers to declare one, or to import past decisions.
            </Notice>
          );
        const options = kinds.map(({ spec }) => [spec.name, spec.name] as const);
        return children(
          kind,
          kinds.length > 1 && (
            <Select label={label} value={kind.name} options={options} onChange={(name) => setQuery({ kind: name })} />
          ),
        );
      }}
    </Loaded>
  );
}

import { useAddress } from "../shell/address.ts";
import { Ledger } from "./ledger.tsx";
import { TracePage } from "./trace-page.tsx";

export function Corrections() {
  const [kind, id] = useAddress().path;
  return kind && id ? <TracePage key={`${kind}/${id}`} kind={kind} id={id} /> : <Ledger />;
}

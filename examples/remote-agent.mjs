import { HttpAgent } from "@ag-ui/client";
import { order, overrule, refund } from "./refund.mjs";

/** An AG-UI agent in any language. Pydantic AI, for one, does not show `context` to its model. */
export const remoteAgent = (url) => overrule.attach(new HttpAgent({ url }), { kind: refund, case: () => order });

import { refundLedger } from "../desk/ledger.ts";
import { caseOf, findCase, findOrder } from "../desk/orders.ts";
import { overrule } from "../overrule.ts";
import { refund } from "../refund.ts";

export type LookUpOrder = ReturnType<typeof lookUpOrderFor>;

/** The tool that both agents have. The order's lessons come back with the order. */
export const lookUpOrderFor = (request: Request) =>
  overrule.withLessons(
    ({ orderId }: { orderId: string }) => {
      const order = findOrder(orderId);
      const outcome = order && refundLedger.read()[order.id]?.outcome;
      return order && { id: order.id, item: order.item, facts: caseOf(order).facts, outcome };
    },
    { request, kind: refund, case: ({ id }) => findCase(id) },
  );

import { caseOf, findOrder } from "../desk/orders.ts";
import { overrule } from "../overrule.ts";
import { refund } from "../refund.ts";

export type LookUpOrder = ReturnType<typeof lookUpOrderFor>;

/** The tool that both agents have. The order's lessons come back with the order. */
export const lookUpOrderFor = (request: Request) =>
  overrule.withLessons(
    ({ orderId }: { orderId: string }) => {
      const order = findOrder(orderId);
      return order && { ...caseOf(order), item: order.item };
    },
    { request, kind: refund, case: (order) => order },
  );

// What the manual's samples take as given: the reader's own code, and what an earlier sample made.
import type { RequestListener } from "node:http";
import type { AbstractAgent } from "@ag-ui/client";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { Agent, Identity, Kind, Trace } from "overrule";
import type { Overrule } from "overrule/server";
import type { z } from "zod";

interface Order {
  id: string;
  amount: number;
  message: string;
}

interface User {
  id: string;
  name: string;
  isLead: boolean;
}

declare global {
  interface Claim {
    id: string;
    amount: number;
    category: "meals" | "travel" | "software";
    withClient: boolean;
  }
  function sessionOf(request: Request): Promise<User | undefined>;
  function loadClaim(user: User, id: string): Promise<Claim | undefined>;
  function settleClaim(id: string, action: { decision: "approve" | "reject"; paid?: number }): Promise<void>;

  const refund: Kind<
    z.ZodObject<{ amount: z.ZodNumber }>,
    z.ZodObject<{ decision: z.ZodEnum<{ approve: "approve"; deny: "deny" }> }>,
    never
  >;
  const support: Agent;
  const supportTools: { name: string }[];
  function carryOut(call: { name: string; arguments: object }): Promise<unknown>;
  function supportAgent(tools: typeof supportTools): AbstractAgent;
  const overrule: Overrule;
  const request: Request;
  const yourApp: RequestListener;
  const order: Order;
  const traces: Trace[];
  const baseModel: LanguageModelV3;
  const url: string;
  const smtpUrl: string;
  const adminKey: string;
  const agentKey: string;
  const captureKey: string;
  const traceId: string;
  function identify(request: Request): Promise<Identity | null>;
  function findOrder(id: string): Promise<Order | undefined>;
  function refundOrder(args: { orderId: string; decision: string }): Promise<string>;
  function findEmployee(tenant: string, person: string): Promise<Pick<Identity, "roles"> | undefined>;
}

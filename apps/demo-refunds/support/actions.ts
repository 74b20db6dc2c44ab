"use server";

import { revalidatePath } from "next/cache";
import { ticketLedger } from "../desk/ledger.ts";
import { actingAs } from "../desk/signed-in.ts";
import { carryOut, type Outcome } from "./carry-out.ts";
import type { Call, CallRef } from "./tools.ts";

/** Carries out a call as the person approved, edited or swapped it. */
export async function runApproved(person: string, call: Call, ref: CallRef): Promise<Outcome> {
  const staff = await actingAs(person);
  if (typeof staff === "string") return { error: staff };
  revalidatePath("/", "layout");
  return carryOut(call, ref, staff.name);
}

/** Takes back only the call that the person saw. Returns why the desk refuses, if it does. */
export async function takeBack(person: string, ticketId: string, callId: string) {
  const staff = await actingAs(person);
  if (typeof staff === "string") return staff;
  revalidatePath("/", "layout");
  if (ticketLedger.read()[ticketId]?.callId !== callId) return "That has already been undone.";
  ticketLedger.write(ticketId, undefined);
}

import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { staffOfCookies } from "./session.ts";
import { decides } from "./staff.ts";

export const signedIn = async () => staffOfCookies(await cookies()) ?? redirect("/sign-in");

/** The signed-in person, if they are the one whom the tab shows and may work the queue. Otherwise, why not. */
export async function actingAs(person: string) {
  const staff = staffOfCookies(await cookies());
  if (!staff) return "You are signed out, so nothing was changed. Reload the page to sign in.";
  if (staff.id !== person)
    return `${staff.name} has signed in on this browser, so nothing was changed. Reload the page.`;
  return decides(staff) ? staff : "Only a support agent or a manager works the queue. Switch person.";
}

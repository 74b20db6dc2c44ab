import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { staffOfCookies } from "./session.ts";

export const signedIn = async () => staffOfCookies(await cookies()) ?? redirect("/sign-in");

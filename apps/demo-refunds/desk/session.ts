import { NextRequest } from "next/server";
import { STAFF } from "./staff.ts";

/** A demo's sign-in: the cookie simply names the person. A real product reads its own session here. */
export const SESSION_COOKIE = "demo-staff";

export const staffOfCookies = (cookies: { get(name: string): { value: string } | undefined }) =>
  STAFF.find(({ id }) => id === cookies.get(SESSION_COOKIE)?.value);

export const staffOfRequest = ({ url, headers }: Request) => staffOfCookies(new NextRequest(url, { headers }).cookies);

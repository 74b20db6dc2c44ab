import Link from "next/link";
import { ReviewCount } from "overrule/react";
import type { ReactNode } from "react";
import { signedIn } from "../../desk/signed-in.ts";
import { decides } from "../../desk/staff.ts";

export default async function SignedIn({ children }: { children: ReactNode }) {
  const staff = await signedIn();
  return (
    <div className="shell">
      <header>
        <h1>{decides(staff) ? "Refunds desk" : "Lesson review"}</h1>
        <span className="tag">Overrule demo · fictional data</span>
        <span className="who">
          {staff.name}, {staff.job}
        </span>
        <nav className="links" aria-label="Demo">
          {decides(staff) ? (
            <>
              <Link href="/">Refunds</Link>
              <Link href="/tickets">Tickets</Link>
              <Link href="/me">Preferences and data</Link>
            </>
          ) : (
            <>
              <a className="to-review" href="/review#/inbox">
                To review <ReviewCount endpoint="/api/overrule" />
              </a>
              <a href="/mailbox">Mailbox</a>
            </>
          )}
          <Link href="/simulation">Simulate a month</Link>
          <Link href="/sign-in">Switch person</Link>
        </nav>
      </header>
      {children}
    </div>
  );
}

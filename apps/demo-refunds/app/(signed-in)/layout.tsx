import Link from "next/link";
import { ReviewCount } from "overrule/react";
import type { ReactNode } from "react";
import { signedIn } from "../../desk/signed-in.ts";

export default async function SignedIn({ children }: { children: ReactNode }) {
  const staff = await signedIn();
  return (
    <div className="shell">
      <header>
        <h1>{staff.job === "reviewer" ? "Lesson review" : "Refunds desk"}</h1>
        <span className="tag">Overrule demo · fictional data</span>
        <span className="who">
          {staff.name}, {staff.job}
        </span>
        {staff.job === "reviewer" && (
          <a className="to-review" href="/review#/inbox">
            To review <ReviewCount endpoint="/api/overrule" />
          </a>
        )}
        {staff.job !== "reviewer" && <Link href="/me">Preferences and data</Link>}
        <Link href="/simulation">Simulate a month</Link>
        <Link href="/sign-in">Switch person</Link>
      </header>
      {children}
    </div>
  );
}

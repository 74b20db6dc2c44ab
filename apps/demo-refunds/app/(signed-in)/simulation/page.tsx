import { cookies } from "next/headers";
import Link from "next/link";
import { Console } from "overrule/console";
import { SimulateButton } from "../../../components/simulate-button.tsx";
import { POLICY_CHANGES_ON } from "../../../simulation/cases.ts";
import { DAYS } from "../../../simulation/month.ts";
import { MONTH_COOKIE } from "../../../simulation/tenant.ts";

export default async function Simulation() {
  const month = (await cookies()).get(MONTH_COOKIE)?.value;
  return (
    <>
      <aside className="simulated" aria-label="About the simulation">
        <p>
          <strong>A simulated month.</strong> Every case, manager and reviewer here is generated, and kept apart from{" "}
          <Link href="/">the desk</Link>. The API, the distiller and the replays are real. The reviewer comes every
          fourth day. On day {POLICY_CHANGES_ON} the policy changes: large refunds to loyal customers now go to finance.
        </p>
        {month && <SimulateButton again days={DAYS} />}
      </aside>
      {month ? (
        <main className="review">
          <Console endpoint="/api/simulation" />
        </main>
      ) : (
        <main className="before-month">
          <h2>See a month of learning</h2>
          <p>
            The agent starts with the written policy alone, and managers correct it. The results then show how often it
            is right at the first attempt: a rise once the first lessons are approved, a dip when the policy changes,
            and a recovery once the lesson is revised.
          </p>
          <SimulateButton again={false} days={DAYS} />
        </main>
      )}
    </>
  );
}

import { cookies } from "next/headers";
import Link from "next/link";
import { Console } from "overrule/console";
import { SimulateButton } from "../../../components/simulate-button.tsx";
import { POLICY_CHANGES_ON } from "../../../simulation/cases.ts";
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
        <SimulateButton again={month !== undefined} />
      </aside>
      <main className="review">{month && <Console key={month} endpoint="/api/simulation" />}</main>
    </>
  );
}

import type { ComponentType } from "react";
import { Adapters } from "../adapters/adapters.tsx";
import { AuditLog } from "../audit/audit-log.tsx";
import { Fields } from "../fields/fields.tsx";
import { Inbox, InboxCount } from "../inbox/inbox.tsx";
import { KillSwitch } from "../kill-switch/kill-switch.tsx";
import { Lessons } from "../lessons/lessons.tsx";
import { Nudges } from "../nudges/nudges.tsx";
import { People } from "../people/people.tsx";
import { Preferences } from "../preferences/preferences.tsx";
import { PreflightCount, PreflightScreen } from "../preflight/preflight.tsx";
import { Results } from "../results/results.tsx";
import { Corrections } from "../traces/corrections.tsx";
import { TryACase } from "../try/try-a-case.tsx";

export interface Screen {
  /** The first part of its address. It reads the rest with `useAddress`. */
  path: string;
  name: string;
  group: "Review" | "Evidence" | "Operate";
  /** Pressed after G, it opens the screen. */
  key: string;
  View: ComponentType;
  /** Shown beside its name. */
  Count?: ComponentType;
}

/** In the order of the navigation. The first is where the console opens. */
export const SCREENS: Screen[] = [
  { path: "inbox", name: "Inbox", group: "Review", key: "i", View: Inbox, Count: InboxCount },
  { path: "lessons", name: "Lessons", group: "Review", key: "l", View: Lessons },
  { path: "adapters", name: "Adapters", group: "Review", key: "w", View: Adapters },
  { path: "try", name: "Try a case", group: "Review", key: "t", View: TryACase },
  { path: "preferences", name: "Preferences", group: "Review", key: "e", View: Preferences },
  { path: "nudges", name: "Nudges", group: "Review", key: "n", View: Nudges },

  { path: "corrections", name: "Corrections", group: "Evidence", key: "c", View: Corrections },
  { path: "results", name: "Results", group: "Evidence", key: "r", View: Results },
  { path: "audit", name: "Audit log", group: "Evidence", key: "a", View: AuditLog },

  { path: "preflight", name: "Preflight", group: "Operate", key: "f", View: PreflightScreen, Count: PreflightCount },
  { path: "kill-switch", name: "Kill switch", group: "Operate", key: "k", View: KillSwitch },
  { path: "fields", name: "Fields", group: "Operate", key: "d", View: Fields },
  { path: "people", name: "People", group: "Operate", key: "p", View: People },
];

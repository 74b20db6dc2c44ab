import type { ComponentType } from "react";
import { AuditLog } from "../audit/audit-log.tsx";
import { Inbox } from "../inbox/inbox.tsx";
import { Lessons } from "../lessons/lessons.tsx";
import { PreflightCount, PreflightScreen } from "../preflight/preflight.tsx";
import { Results } from "../results/results.tsx";
import { Corrections } from "../traces/corrections.tsx";

export interface Screen {
  /** The first part of its address. It reads the rest with `useAddress`. */
  path: string;
  name: string;
  group: "Review" | "Evidence" | "Operate";
  /** Pressed after G, it opens the screen. */
  key: string;
  View: ComponentType;
}

/** In the order of the navigation. The first is where the console opens. */
export const SCREENS: Screen[] = [
  { path: "inbox", name: "Inbox", group: "Review", key: "i", View: Inbox },
  { path: "lessons", name: "Lessons", group: "Review", key: "l", View: Lessons },

  { path: "corrections", name: "Corrections", group: "Evidence", key: "c", View: Corrections },
  { path: "results", name: "Results", group: "Evidence", key: "r", View: Results },
  { path: "audit", name: "Audit log", group: "Evidence", key: "a", View: AuditLog },
];

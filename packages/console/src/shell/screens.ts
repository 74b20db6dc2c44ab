import type { ComponentType } from "react";
import { Inbox } from "../inbox/inbox.tsx";
import { Lessons } from "../lessons/lessons.tsx";
import { People } from "../people/people.tsx";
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
  { path: "people", name: "People", group: "Operate", key: "p", View: People },
];

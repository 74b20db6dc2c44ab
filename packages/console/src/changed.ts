/** The console fires this on the window after each change, so that a count elsewhere on the page follows at once. */
export const CHANGED = "overrule:changed";

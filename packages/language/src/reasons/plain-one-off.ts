/**
 * Detects only the plainest English one-offs, to fit the browser bundle. Every match here also
 * matches the server's full check.
 */
export const isPlainOneOff = (reason: string) =>
  /\b(?:just this once|one[- ]off(?! \w)|one[- ]time (?:courtesy|exception|goodwill))/i.test(reason) &&
  !/\b(?:no|never|always|whenever|usually|normally|every)|n['’]t/i.test(reason);

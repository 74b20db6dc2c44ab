/**
 * The plainest English one-offs, which are all that a page can afford to know. The server reads every reason in full,
 * and agrees with each yes from here.
 */
export const isPlainOneOff = (reason: string) =>
  /\b(?:just this once|one[- ]off(?! \w)|one[- ]time (?:courtesy|exception|goodwill))/i.test(reason) &&
  !/\b(?:no|never|always|whenever|usually|normally|every)|n['’]t/i.test(reason);

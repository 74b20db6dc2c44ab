const ONE_OFF =
  /\b(one[- ]?(time|off)|(just|only|for) (this )?once|this once|this time only|only this time|special case|as an exception|exceptionally|not? (a )?precedent)\b/i;

/** Whether the person says that their decision is not meant as a rule. */
export const isOneOff = (reason: string) => ONE_OFF.test(reason);

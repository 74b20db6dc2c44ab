const MOST_REASONS = 4;
const LONGEST_REASON = 120;

/** Offered on another case, a reason would carry this one's details past the redaction of that one's names. */
function isAboutOneCase(reason: string, names: readonly string[]) {
  const words = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const text = reason.toLowerCase();
  return /@|(\d\W{0,2}){6}|\w{20}/.test(text) || names.flatMap(words).some((word) => text.includes(word));
}

/** The reasons to offer next time, newest first. */
export function withReason(recent: string[] = [], reason: string, names: readonly string[] = []) {
  if (reason.length > LONGEST_REASON || isAboutOneCase(reason, names)) return recent;
  return [...new Set([reason, ...recent])].slice(0, MOST_REASONS);
}

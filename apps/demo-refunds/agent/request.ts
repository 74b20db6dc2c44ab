/** "A-1049", "order 1049", "review #1049" or just "1049", but not "$5000". */
const ORDER = /(?:\bA-?|\b(?:order|review|refund)\s+#?|#|^\s*(?=\d+\s*$))(\d{3,})\b/i;

export function orderIdIn(text: string) {
  const digits = text.match(ORDER)?.[1];
  return digits && `A-${digits}`;
}

/** What a message asks of the rule-based agent. */
export function requestIn(text: string) {
  if (/\b(why|explain|policy)\b/i.test(text)) return "explanation";
  return orderIdIn(text) || /\b(review|propose|decide|check)\b/i.test(text) ? "proposal" : undefined;
}

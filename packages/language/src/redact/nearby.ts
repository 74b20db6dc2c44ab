/** A group that matches any of the space-separated patterns. */
export function anyOf(patterns: string) {
  return `(?:${patterns.trim().split(/\s+/).join("|")})`;
}

/** The words just before `start`. Reading no further back keeps the cost of each candidate constant. */
export function before(text: string, start: number, length = 64) {
  return text.slice(Math.max(0, start - length), start);
}

export function digitsOf(value: string) {
  return value.replace(/\D/g, "");
}

/** The value does not continue a word, a code or a longer number: `SKU-`, `#`, `$`, `3.`. */
export const STARTS = String.raw`(?<![A-Za-z\d_#\p{Sc}]|[A-Z\d][-/]|\d\.)`;
export const ENDS = String.raw`(?![A-Za-z\d_%]|[-./]\d|-[A-Z]+\b)`;

const NUMBER = String.raw`(?:(?:no|nr|num|ref)\b\.?|(?:numbers?|ids?|code|s)\b)`;
const MARKS = String.raw`[\s:#="'(]`;
const FILLER = anyOf("is was are on file for of the my his her their customer's customer new now");

/** What may stand between the word for a personal value and the value: " no. ", " number on file is ", " - ". */
export const LINK = String.raw`(?:(?:${MARKS}|-){1,4}(?:${NUMBER}|${FILLER}\b)){0,5}(?:${MARKS}|[?,-]){0,6}`;

const ALWAYS_NUMBERED = anyOf(String.raw`
  orders? invoices? inv po tracking waybill awb skus? serials? [sp]/n ean upc gtin isbn asin barcodes? rma txn qty
  fedex ups usps dhl dpd commit hash checksum sha-?\d* md\d (?:order|invoice|tracking)_?(?:id|no|number)
  (?:customer|member|employee|request|trace)(?=[\s-]id) bestell(?:ung|nummer) rechnung(?:snummer)? commande facture
  pedido factura
`);
// "In this case: …" and "the package is …" announce no number, where "case 123" and "package number is …" do.
const SOMETIMES_NUMBERED = anyOf(String.raw`
  shipments? parcels? packages? consignment items? parts? products? models? tickets? cases? claims? refs?\.? references?
  receipts? bookings? reservations? confirmation transactions? batch lot policy contract quote vouchers? coupons?
  credit\snote
`);
const NUMBERED = `(?:(?:${MARKS}|-){1,3}${NUMBER})`;
const REFERENCE = new RegExp(
  String.raw`\b(?:(?:${ALWAYS_NUMBERED}|${SOMETIMES_NUMBERED}${NUMBERED})${NUMBERED}{0,2}(?: is| was| are)?${MARKS}{0,6}|${SOMETIMES_NUMBERED}[ #]{1,3}|ref(?:erence)?: ?)$`,
  "i",
);

/** The words before a value, or, where it is in a list of values shaped like it, before that list. */
export function leadOf(text: string, start: number, end: number) {
  const shape = (stretch: string) => stretch.replace(/\d/g, "0");
  const sibling = shape(text.slice(start, end));
  let lead = shape(before(text, start, 200));
  for (;;) {
    const joint = /(?:,? (?:and|or|to|&)|[,;]| \/) $/.exec(lead.slice(-6))?.[0];
    if (!joint || !lead.endsWith(sibling + joint)) return before(lead, lead.length);
    lead = lead.slice(0, -(sibling + joint).length);
  }
}

/** Whether the text calls the value an order, invoice or tracking number or the like. */
export function isReference(text: string, start: number, end: number) {
  return REFERENCE.test(leadOf(text, start, end));
}

/** A test of whether the text at a position begins with `pattern`. */
export function followedBy(pattern: string, flags = "i") {
  const sticky = new RegExp(pattern, `${flags}uy`);
  return (text: string, position: number) => {
    sticky.lastIndex = position;
    return sticky.test(text);
  };
}

/** A test of whether the text ends with `pattern` at a position. Its cost does not depend on the text's length. */
export const precededBy = (pattern: string, flags = "i") =>
  followedBy(String.raw`(?<=(?<!\p{L})(?:${pattern}))`, flags);

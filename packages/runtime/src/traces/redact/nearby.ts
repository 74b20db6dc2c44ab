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

/** What may stand between a label and its value: " number is ", " no. ", ": ". */
export const LINK = String.raw`(?:[\s:#="'(-]{1,4}(?:(?:no|nr|num|ref)\b\.?|${anyOf("numbers? ids? code is was are s")}\b)){0,3}[\s:#="'(?]{0,6}`;

const REFERENCE = new RegExp(
  String.raw`\b${anyOf(`
    orders? invoices? inv po tracking shipments? parcels? packages? consignment waybill awb skus? items? parts? products?
    models? serials? s/n ean upc gtin isbn asin barcodes? tickets? cases? claims? rma refs?\\.? references? receipts?
    bookings? reservations? confirmation transactions? txn batch lot policy contract quote vouchers? coupons? commit
    fedex ups usps dhl dpd (?:order|invoice|tracking)_?(?:id|no|number)
  `)}${LINK}$`,
  "i",
);

/** Whether the text calls the value an order, invoice or tracking number or the like, alone or in a list of its like. */
export function isReference(text: string, start: number, end: number) {
  const shape = (stretch: string) => stretch.replace(/\d/g, "0");
  const sibling = shape(text.slice(start, end));
  let lead = shape(before(text, start, 200));
  for (;;) {
    const rest = lead.replace(/(?:,? (?:and|or|to|&)|[,;]| \/) $/, "");
    if (rest === lead || !rest.endsWith(sibling)) return REFERENCE.test(lead.slice(-48));
    lead = rest.slice(0, -sibling.length);
  }
}

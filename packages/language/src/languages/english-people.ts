/** Separate from english.ts, because the browser also needs it to read an agent's field names. */
export const PERSON =
  "(customer|client|applicant|employee|user|member|buyer|seller|guest|patient|passenger|driver|tenant|borrower|claimant|holder|owner|candidate|requester|requestor|author|approver|reviewer|manager|student|worker|emp|cust|person|people|man|men|woman|women|lady|guy|family|couple)s?";

/** Apart from english.ts, because a page reads the names of an agent's fields too. */
export const PERSON =
  "(customer|client|applicant|employee|user|member|buyer|seller|guest|patient|passenger|driver|tenant|borrower|claimant|holder|owner|candidate|requester|requestor|author|approver|reviewer|manager|student|worker|emp|cust|person|people|man|men|woman|women|lady|guy|family|couple)s?";

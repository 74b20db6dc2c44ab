/** The answers to a proposal on which the person does not decide. Overrule reads `cancelled` as no decision. */
export const SET_ASIDE = { status: "cancelled" };
export const REVIEW_AGAIN = { ...SET_ASIDE, request: "Look the order up again, and make a new proposal." };

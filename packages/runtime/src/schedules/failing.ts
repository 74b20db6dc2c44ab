/** After this many failures in a row, an admin should be told. */
export const FAILING_AFTER = 3;

/** Vercel refuses a function's reply over 4.5 MB, and AWS Lambda one over 6 MB once it is encoded. */
export const MAX_PAGE_BYTES = 3_000_000;

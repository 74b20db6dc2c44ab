/** Apart from the routes, so that a page's client does not load their schemas. */
export const MAX_LESSONS_PER_PAGE = 500;

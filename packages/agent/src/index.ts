export type { Case, Link } from "./link.ts";
export { createMiddleware, type MiddlewareOptions } from "./middleware.ts";
export { withLessons } from "./with-lessons.ts";

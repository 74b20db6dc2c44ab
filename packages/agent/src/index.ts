export type { Case } from "@overrule/core";
export { createJudge, type JudgeOptions } from "./judged/judge.ts";
export type { Link } from "./link.ts";
export { createMiddleware, type MiddlewareOptions } from "./middleware.ts";
export { type Recording, record } from "./record.ts";
export { withLessons } from "./with-lessons.ts";

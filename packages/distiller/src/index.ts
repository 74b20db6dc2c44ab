export type { Report } from "./distill.ts";
export { distillOnce } from "./distill-once.ts";
export { learn } from "./learn.ts";
export { adviserFrom } from "./model/index.ts";
export { modelFrom } from "./model/model-from.ts";
export { proposeLessons } from "./propose-only.ts";
export { createService, type Job } from "./service.ts";

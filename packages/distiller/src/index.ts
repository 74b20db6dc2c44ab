export { type DoJob, distillersByTenant } from "./by-tenant.ts";
export type { Report } from "./distill.ts";
export { groupByMeaning } from "./forms/note/group-by-meaning.ts";
export type { LoadEmbedder, TextEmbedder } from "./forms/note/read-messages.ts";
export { learn } from "./learn.ts";
export { adviserFrom } from "./model/index.ts";
export { proposeLessons } from "./propose-only.ts";
export { createService, type Job } from "./service.ts";

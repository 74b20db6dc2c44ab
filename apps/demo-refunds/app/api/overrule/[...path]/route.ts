import { toNextHandlers } from "overrule/server";
import { overrule } from "../../../../overrule.ts";

export const { GET, POST } = toNextHandlers(overrule);

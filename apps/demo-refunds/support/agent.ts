import { defineAgent } from "overrule";

/** All that Overrule is told about the agent that handles tickets. Its tools and facts are discovered. */
export const support = defineAgent({ name: "support" });

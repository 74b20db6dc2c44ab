export * from "@overrule/cli";

export { trainerCommand } from "@overrule/models";

export { proposeLessons } from "@overrule/distiller";
export { modelFrom } from "./model-from.ts";

export { proposeLessons } from "@overrule/distiller";

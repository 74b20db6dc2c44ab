export { modelFrom, proposeLessons } from "@overrule/distiller";

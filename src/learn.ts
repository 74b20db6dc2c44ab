export { distillOnce, modelFrom, proposeLessons } from "@overrule/distiller";

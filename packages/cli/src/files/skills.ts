// The commands load this file when they run. Loading the package whole would bring the spreadsheet readers too.
export { exportSkills, importSkills } from "@overrule/datasets";

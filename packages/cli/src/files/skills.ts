// Commands import this file lazily. Importing the whole package would also load the spreadsheet
// readers.
export { exportSkills, importSkills } from "@overrule/datasets";

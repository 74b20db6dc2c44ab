export { distillWaiting, keepDistilling } from "./service.ts";

export { redact } from "./redact/redact.ts";

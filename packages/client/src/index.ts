export { type Client, type ClientOptions, createClient, createClientWithoutRetry } from "./client.ts";
export { eachTrace } from "./each-trace.ts";
export { exportMe, exportPerson } from "./export-person.ts";
export { withTables } from "./with-tables.ts";

export * from "./chat-instruction.ts";
export * from "./find.ts";
export * from "./message-text.ts";
export * from "./request.ts";
export * from "./results.ts";

import { setFlagsFromString } from "node:v8";

/**
 * For a command that goes through a whole history. On a large machine V8 lets garbage grow to several times the live
 * data before it collects any, which costs hundreds of megabytes beside the embedded database's own.
 */
export const limitHeapGrowth = () => setFlagsFromString("--heap-growing-percent=25");

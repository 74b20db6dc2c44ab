import { hash, randomBytes } from "node:crypto";

export const newSecret = () => randomBytes(32).toString("base64url");

// A secret is 256 random bits, so a fast hash is enough.
export const hashOf = (secret: string) => hash("sha256", secret);

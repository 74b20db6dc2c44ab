import { jsonb, pgSchema, text, timestamp } from "drizzle-orm/pg-core";

/** A schema of its own, so that Overrule can share the host's database. */
export const overrule = pgSchema("overrule");

export const time = () => timestamp({ withTimezone: true });
export const tenant = () => text().notNull();
export const names = () => jsonb().$type<string[]>().notNull();

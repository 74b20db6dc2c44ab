import type { Who } from "@overrule/client";
import { nameSchema } from "@overrule/core";
import type { Command } from "./command.ts";

export interface WhoOptions {
  actor?: string;
  subject?: string;
  as?: string;
  json?: boolean;
}

export const withWho = (command: Command) =>
  command
    .option("--subject <id>", "a person that cases are about, by your id for them")
    .option("--actor <id>", "a person who decides or reviews, by your id for them")
    .shared("as");

export function whoOf({ actor, subject }: WhoOptions): Who {
  const id = actor ?? subject;
  if (id === undefined || (actor !== undefined && subject !== undefined))
    throw new Error("Name one person, with --subject ID or --actor ID.");
  const part = actor === undefined ? "subject" : "actor";
  if (!nameSchema.safeParse(id).success) throw new Error(`--${part} takes an id of 1 to 256 characters.`);
  return { part, id };
}

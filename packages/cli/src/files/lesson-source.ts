import { createOfflineClient } from "@overrule/agent";
import type { Client, LessonSet } from "@overrule/client";
import { readLessons } from "@overrule/datasets";
import { listed } from "@overrule/language";
import { tell } from "../output.ts";

/** A folder's lessons, with a warning about those that cannot be recalled from it. */
export async function loadLessons(folder: string): Promise<LessonSet> {
  const set = await readLessons(folder);
  const withheld = set.files.filter((file) => file.withheld).map(({ name }) => name);
  if (withheld.length > 0) tell(`The text of ${listed(withheld, "and")} is withheld, so it is not recalled.`);
  return set;
}

export const clientOfFolder = async (folder: string): Promise<Client> => createOfflineClient(await loadLessons(folder));

import type { Client, RouteInput } from "@overrule/client";
import type { Folder } from "./folder.ts";
import { asSent } from "./pull.ts";

export type PushOptions = Pick<
  RouteInput<"POST /v1/lesson-files/push">,
  "as" | "author" | "qualified" | "force" | "dryRun"
>;

/** Pushes a folder, and adds the file and line to each change of the plan. It never writes to the folder. */
export async function pushLessons(client: Client, folder: Folder, options: PushOptions) {
  const kinds = folder.kinds.map(({ spec }) => spec);
  const plan = await client("POST /v1/lesson-files/push", { ...asSent(folder), ...options, kinds, lawful: true });
  const files = new Map(folder.files.map((file) => [file.name, file]));
  const changes = plan.changes.map((change) => {
    const file = change.change === "remove" ? undefined : files.get(change.name);
    const part = change.problem?.field?.split(".")[1] ?? "";
    return { ...change, path: file?.path ?? null, line: file?.lineOf(part) ?? null };
  });
  return { ...plan, changes };
}

export type Plan = Awaited<ReturnType<typeof pushLessons>>;

import { createHash } from "node:crypto";
import { appendFile, mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Client } from "@overrule/client";
import { ADAPTER_PART_BYTES, type AdapterFile, servedName } from "@overrule/core";

/** Only folders with such a name are ever deleted. */
const OWN_FOLDER = new RegExp(`^${servedName("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")}(\\.partial)?$`);

export interface LocalAdapter {
  name: string;
  folder: string;
  /** Absent where the trainer does not know llama.cpp's layout for the base model. */
  gguf?: string;
}

async function download(client: Client, id: string, files: readonly AdapterFile[], folder: string) {
  const partial = `${folder}.partial`;
  await mkdir(partial);
  try {
    for (const { name, bytes, sha256 } of files) {
      const hash = createHash("sha256");
      for (let part = 0; part * ADAPTER_PART_BYTES < bytes; part++) {
        const data = Buffer.from((await client("GET /v1/adapter-files/{id}", { id, name, part })).data, "base64");
        hash.update(data);
        await appendFile(join(partial, name), data);
      }
      if (hash.digest("hex") !== sha256) throw new Error(`${name} of adapter ${id} was damaged on its way here.`);
    }
    await rename(partial, folder);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** Makes a folder hold exactly the approved adapters of a base model. Deletions come first, since they may be erasures. */
export async function syncFolder(client: Client, directory: string, baseModel: string, log: (line: string) => void) {
  const { adapters } = await client("GET /v1/adapter-files", { baseModel });
  await mkdir(directory, { recursive: true });
  const held = (await readdir(directory)).filter((name) => OWN_FOLDER.test(name));
  for (const name of held.filter((one) => !adapters.some(({ id }) => servedName(id) === one))) {
    await rm(join(directory, name), { recursive: true, force: true });
    log(`Deleted ${name}.`);
  }

  const local: LocalAdapter[] = [];
  for (const { id, files } of adapters) {
    const [name, folder] = [servedName(id), join(directory, servedName(id))];
    if (!held.includes(name)) {
      await download(client, id, files, folder);
      log(`Downloaded ${name}.`);
    }
    const hasGguf = files.some((file) => file.name === "adapter.gguf");
    local.push({ name, folder, gguf: hasGguf ? join(folder, "adapter.gguf") : undefined });
  }
  return local;
}

import { createHash } from "node:crypto";
import {
  ADAPTER_FILES,
  ADAPTER_PART_BYTES,
  type AdapterFile,
  type AdapterFileName,
  asObject,
  OverruleError,
  parsed,
} from "@overrule/core";
import { adapterParts, adapters } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Context, Handlers } from "../context.ts";
import { findAdapters, isPartOf, requireAdapter } from "./stored.ts";

const MAX_HEADER_BYTES = 4 * ADAPTER_PART_BYTES;

const invalid = (problem: string) => new OverruleError(422, "invalid_files", `${problem} Upload the file again.`);

async function partOf({ db, tenant }: Context, id: string, name: AdapterFileName, part: number) {
  const [row] = await db
    .select({ data: adapterParts.data })
    .from(adapterParts)
    .where(and(isPartOf(tenant, id), eq(adapterParts.name, name), eq(adapterParts.part, part)));
  return row?.data;
}

/** Reads a file a part at a time, and keeps only its start. */
async function digestOf(context: Context, id: string, name: AdapterFileName) {
  const parts = await context.db.$count(adapterParts, and(isPartOf(context.tenant, id), eq(adapterParts.name, name)));
  const [hash, start] = [createHash("sha256"), [] as Buffer[]];
  let bytes = 0;
  for (let part = 0; part < parts; part++) {
    const data = Buffer.from((await partOf(context, id, name, part)) ?? "", "base64");
    if (data.length === 0 || bytes !== part * ADAPTER_PART_BYTES)
      throw invalid(`${name} has a part missing or cut short.`);
    hash.update(data);
    if (bytes < MAX_HEADER_BYTES) start.push(data);
    bytes += data.length;
  }
  return { file: { name, bytes, sha256: hash.digest("hex") }, start: Buffer.concat(start) };
}

const tensorsSchema = z.array(z.object({ shape: z.array(z.int().min(1)), data_offsets: z.tuple([z.int(), z.int()]) }));

/** A safetensors file starts with the length of a JSON header, which gives each tensor's shape and place. */
function parametersIn(start: Buffer, bytes: number) {
  const end = start.length > 8 ? 8 + Number(start.readBigUInt64LE()) : 0;
  const { __metadata__, ...header } = asObject(parsed(start.subarray(8, end).toString())) ?? {};
  const tensors = tensorsSchema.safeParse(Object.values(header)).data ?? [];
  const parameters = tensors.reduce((sum, { shape }) => sum + shape.reduce((a, b) => a * b, 1), 0);
  const last = tensors.reduce((most, { data_offsets }) => Math.max(most, data_offsets[1]), 0);
  if (parameters === 0 || parameters > last || end + last !== bytes)
    throw invalid("adapter_model.safetensors is missing, or is not a whole safetensors file.");
  return parameters;
}

/** Checks what a trainer uploaded. The runtime counts the parameters itself. */
export async function inspectFiles(context: Context, id: string) {
  const files: AdapterFile[] = [];
  let parameters = 0;
  for (const name of ADAPTER_FILES) {
    const { file, start } = await digestOf(context, id, name);
    if (name === "adapter_model.safetensors") parameters = parametersIn(start, file.bytes);
    if (name === "adapter_config.json" && asObject(parsed(start.toString()))?.peft_type !== "LORA")
      throw invalid("adapter_config.json is missing, or is not PEFT's configuration of a LoRA adapter.");
    if (name === "adapter.gguf" && file.bytes > 0 && start.toString("latin1", 0, 4) !== "GGUF")
      throw invalid("adapter.gguf is not a GGUF file.");
    if (file.bytes > 0) files.push(file);
  }
  return { files, parameters };
}

function requireServer({ caller }: Context) {
  if (!caller.server) throw new OverruleError(403, "not_a_server", "Only a server's key may download adapters.");
}

export const adapterFileRoutes: Handlers<"adapter-files"> = {
  "GET /v1/adapter-files": async (context, { baseModel }) => {
    requireServer(context);
    const rows = await findAdapters(context, and(eq(adapters.status, "approved"), eq(adapters.baseModel, baseModel)));
    return { adapters: rows.map(({ id, files }) => ({ id, files })) };
  },

  "GET /v1/adapter-files/{id}": async (context, { id, name, part }) => {
    requireServer(context);
    const { status } = await requireAdapter(context, id);
    if (status !== "approved")
      throw new OverruleError(
        409,
        "not_approved",
        `Only an approved adapter's files are given out. This one is ${status}.`,
      );
    const data = await partOf(context, id, name, part);
    if (data === undefined) throw new OverruleError(404, "unknown_part", `${name} has no part ${part}.`, "part");
    return { data };
  },
};

// Stands in for the Python trainer, over the same API. It trains nothing.

/** A safetensors file with one tensor of this many bytes. */
export function safetensors(parameters = 8) {
  const header = Buffer.from(
    JSON.stringify({ a: { dtype: "U8", shape: [parameters], data_offsets: [0, parameters] } }),
  );
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(header.length));
  return Buffer.concat([length, header, Buffer.alloc(parameters, 7)]);
}

export const BASE = { parameters: 100_000_000, revision: null };

export async function upload(client, { id, attempt, partBytes }, weights = safetensors()) {
  const files = {
    "adapter_config.json": Buffer.from('{"peft_type":"LORA"}'),
    "adapter_model.safetensors": weights,
    "adapter.gguf": Buffer.from("GGUF"),
  };
  for (const [name, bytes] of Object.entries(files)) {
    for (let part = 0; part * partBytes < bytes.length; part++) {
      const data = bytes.subarray(part * partBytes, (part + 1) * partBytes).toString("base64");
      await client("POST /v1/training/{id}/files", { id, attempt, name, part, data });
    }
  }
}

/** The base model always refuses. With the adapter it decides as `decide` says. `write` gives an action its form. */
export const answersTo = (job, { decide = (_messages) => "pay", write = (action) => action } = {}) =>
  job.tests.map((messages) => ({
    base: JSON.stringify(write({ decision: "refuse" })),
    adapter: JSON.stringify(write({ decision: decide(messages) })),
  }));

/** Leases the next job and finishes it. */
export async function trainNext(client, { weights = undefined, ...answering } = {}) {
  const { job } = await client("POST /v1/training/lease", {});
  await upload(client, job, weights);
  const { id, attempt } = job;
  await client("POST /v1/training/{id}/finish", { id, attempt, base: BASE, answers: answersTo(job, answering) });
  return job;
}

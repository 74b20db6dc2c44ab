import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Environment, setting } from "../environment.ts";
import { claimPartialFile } from "./partial-file.ts";

export interface HubFile {
  /** Such as `Xenova/all-MiniLM-L6-v2`. */
  repo: string;
  /** Its path in the repository. */
  file: string;
  /** A commit, tag or branch. The default is `main`, as it was when first downloaded. */
  revision?: string;
  /** The default is the hash that the hub states, which it does for large files. */
  sha256?: string;
}

export interface DownloadProgress {
  repo: string;
  file: string;
  received: number;
  total: number | undefined;
}

export interface DownloadOptions {
  env?: Environment;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

const STALL_MS = 30_000;
const MAX_ATTEMPTS = 4;
const SAFE_PATH = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;

/** An error that another attempt would only repeat. */
class HubError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export const isNotFound = (error: unknown) => error instanceof HubError && error.status === 404;

/** Where downloaded models are kept, for every project of this user. */
export const modelsFolder = (env: Environment = process.env) =>
  setting(env, "OVERRULE_MODELS_DIR") ??
  join(setting(env, "XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "overrule", "models");

/** Where a file is once it has been downloaded. */
export function cachePathOf({ repo, file, revision = "main" }: HubFile, env: Environment) {
  const unsafe = [repo, revision, file].find((part) => !SAFE_PATH.test(part));
  if (unsafe !== undefined) throw new HubError(`${JSON.stringify(unsafe)} is not a valid name on the model hub.`);
  return join(modelsFolder(env), repo, revision, file);
}

async function sha256Of(path: string) {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

function requireOk(response: Response, { repo, file }: HubFile) {
  const { status } = response;
  if (status < 400) return;
  const message = `The model hub answered ${status} for ${repo}/${file}.`;
  if (status === 429 || status >= 500) throw new Error(message);
  throw new HubError(
    `${message} Check its name${status === 404 ? "" : ", and set HF_TOKEN if it is private"}.`,
    status,
  );
}

/** Downloads what is still missing of the file. */
async function attempt(wanted: HubFile, target: string, { env = process.env, onProgress, signal }: DownloadOptions) {
  const { repo, file, revision = "main" } = wanted;
  const hub = (setting(env, "HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, "");
  const url = `${hub}/${repo}/resolve/${revision}/${file}`;
  const token = setting(env, "HF_TOKEN");
  const headers = { "accept-encoding": "identity", ...(token && { authorization: `Bearer ${token}` }) };
  const stop = new AbortController();
  const stall = setTimeout(() => stop.abort(new Error(`no data for ${STALL_MS / 1000} seconds`)), STALL_MS);
  const abort = () => stop.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  let partial: Awaited<ReturnType<typeof claimPartialFile>> | undefined;
  try {
    // The hub states a large file's hash on its redirect, and not on the answer of its CDN.
    const head = await fetch(url, { method: "HEAD", headers, redirect: "manual", signal: stop.signal });
    requireOk(head, wanted);
    const etag = (head.headers.get("x-linked-etag") ?? head.headers.get("etag") ?? "").replace(/^W\/|\W/g, "");
    const expected = wanted.sha256 ?? (/^[0-9a-f]{64}$/.test(etag) ? etag : undefined);

    await mkdir(dirname(target), { recursive: true });
    partial = await claimPartialFile(target, etag.slice(0, 16));
    // Without an ETag, the bytes on disk may be of another upload. The last byte is asked for again, since a range
    // that starts at the end of a file is refused.
    const from = etag ? Math.max(0, partial.size - 1) : 0;
    const range = from > 0 ? { range: `bytes=${from}-` } : undefined;
    const response = await fetch(url, { headers: { ...headers, ...range }, signal: stop.signal });
    if (response.status === 416) await rm(partial.path);
    requireOk(response, wanted);

    let received = response.status === 206 ? from : 0;
    const length = response.headers.get("content-length");
    const total = length === null ? undefined : received + Number(length);
    const output = await open(partial.path, "a");
    try {
      await output.truncate(received);
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        stall.refresh();
        await output.appendFile(chunk);
        received += chunk.length;
        onProgress?.({ repo, file, received, total });
      }
    } finally {
      await output.close();
    }
    if (total !== undefined && (await stat(partial.path)).size < total) throw new Error("the connection was closed");
    if (expected && (await sha256Of(partial.path)) !== expected) {
      await rm(partial.path);
      throw new HubError(`${repo}/${file} does not have the SHA-256 hash that it should, so it was deleted.`);
    }
    await rename(partial.path, target);
  } catch (error) {
    await partial?.release();
    throw Object.assign(error as Error, { hadStarted: partial !== undefined });
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * The path of a file from the Hugging Face Hub, which is downloaded if the cache lacks it. An interrupted download is
 * resumed, and a file is in the cache only once it is whole. `HF_ENDPOINT`, `HF_TOKEN` and `HF_HUB_OFFLINE` work as
 * they do for the hub's own clients.
 */
export async function downloadFromHub(wanted: HubFile, options: DownloadOptions = {}) {
  const { env = process.env, signal } = options;
  const target = cachePathOf(wanted, env);
  const name = `${wanted.repo}/${wanted.file}`;
  for (let attempts = 1; !existsSync(target); attempts++) {
    signal?.throwIfAborted();
    if (/^(1|true|yes|on)$/i.test(setting(env, "HF_HUB_OFFLINE") ?? "")) {
      throw new HubError(`${name} is not in ${modelsFolder(env)}, and HF_HUB_OFFLINE is set.`);
    }
    try {
      await attempt(wanted, target, options);
    } catch (error) {
      if (error instanceof HubError || signal?.aborted) throw error;
      const { message, cause, hadStarted } = error as Error & { cause?: { code?: string }; hadStarted?: boolean };
      if (hadStarted && attempts < MAX_ATTEMPTS) continue;
      throw new Error(`Could not download ${name}: ${(cause?.code ?? message).replace(/\.$/, "")}.`, { cause: error });
    }
  }
  return target;
}

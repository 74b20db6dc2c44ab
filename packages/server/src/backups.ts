import { PassThrough, Readable, type Writable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { OverruleError } from "@overrule/core";
import { backUp, logFailure, restore, type Store } from "@overrule/runtime";

// Backups contain every tenant, so they are not in the API. Only the process that has the database
// open can make or restore one.

export const backupsOf = (store: Store) => ({
  backUp: (out: Writable) => backUp(store, out),
  restore: (file: Readable) => restore(store, file),
});

export type Backups = ReturnType<typeof backupsOf>;

const bodyOf = ({ body }: Request | Response) => Readable.fromWeb(body as ReadableStream);

/** Handles backup and restore requests on the relay. Returns undefined for any other request. */
export async function answerBackups(store: Store, request: Request) {
  const { pathname } = new URL(request.url);
  if (pathname === "/backup") {
    const out = new PassThrough();
    backUp(store, out).catch((error) => {
      logFailure("A backup failed", error);
      out.destroy(new Error("The backup failed."));
    });
    return new Response(Readable.toWeb(out) as BodyInit);
  }
  if (pathname !== "/restore") return undefined;
  const body = bodyOf(request);
  const file = body.pipe(new PassThrough());
  body.on("error", (error) => file.destroy(error));
  try {
    return Response.json(await restore(store, file));
  } catch (error) {
    // Drains the body first, because a client that is cut off mid-upload never reads the response.
    await finished(body.unpipe().resume()).catch(() => {});
    if (OverruleError.is(error)) return new Response(error.message, { status: error.status });
    logFailure("A restore failed", error);
    return new Response("The restore failed, and nothing was restored. The server's log has the cause.", {
      status: 500,
    });
  }
}

/** The CLI's client for the relay's backup and restore routes. */
export function relayedBackups({ url, key }: { url: string; key: string }): Backups {
  async function post(path: string, body?: Readable) {
    const init = { method: "POST", headers: { authorization: `Bearer ${key}` }, body, duplex: "half" };
    // Otherwise `fetch` keeps a copy of the whole body, in case of a redirect.
    const response = await fetch(url + path, { ...init, redirect: "error", window: null } as RequestInit);
    if (!response.ok) throw new Error(await response.text());
    return response;
  }
  return {
    backUp: async (out) => pipeline(bodyOf(await post("/backup")), out),
    restore: async (file) => (await post("/restore", file)).json(),
  };
}

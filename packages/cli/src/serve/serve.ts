import { once } from "node:events";
import { basename, relative } from "node:path";
import { EVERY_TENANT } from "@overrule/core";
import { locationFrom, log } from "@overrule/runtime";
import {
  createRuntime,
  keepDistilling,
  listen,
  nudgingFrom,
  sharedStore,
  shutdownSignal,
  withPage,
} from "@overrule/server";
import { tuneWasmStartup } from "../open-database.ts";
import { print } from "../output.ts";

/** The command as it was typed: an installed one, a project's own, or a checkout's. */
function ownCommand() {
  const script = process.argv[1] ?? "";
  if (basename(script) !== "overrule") return `node ${relative(".", script)}`;
  return script.includes("node_modules") ? "npx --no-install overrule" : "overrule";
}

/** For standard output: standard error is the log. */
function howToSignIn(url: string) {
  const setting = ["DATABASE_URL", "OVERRULE_DATA_DIR"].find((name) => process.env[name]);
  return `The console is at ${url}
Sign in there with a key. To make one, run this in another terminal, in this folder${setting ? ` and with the same ${setting}` : ""}:

  ${ownCommand()} keys create --role reviewer --person "Your Name"
`;
}

export interface ServeOptions {
  host: string;
  port: number;
  origin?: string[];
  keyRate?: number;
  personRate?: number;
  distiller: boolean;
}

export async function serve({
  host,
  port,
  distiller: distils,
  origin: origins,
  keyRate: key,
  personRate: person,
}: ServeOptions) {
  const stopped = shutdownSignal();
  const nudges = nudgingFrom(process.env);
  for (const channel of Object.values(nudges?.channels ?? {})) await channel.load?.();
  const location = locationFrom(process.env);
  if ("folder" in location) tuneWasmStartup();
  const { store, close } = sharedStore(location, nudges);
  try {
    const runtime = createRuntime({ store, nudges, signIn: true, origins, rateLimit: { key, person } });
    stopped.addEventListener("abort", runtime.embeddings.close);
    await store();
    const server = await listen(await withPage(runtime), host, port, { ownsProcess: true });
    log.info(`Overrule is at ${server.url} until it is stopped`);
    stopped.addEventListener("abort", server.close);
    await print(howToSignIn(server.url));
    const distiller = runtime.clientOf({
      tenant: EVERY_TENANT,
      roles: ["distiller"],
      server: true,
      key: "distiller",
    });
    if (distils) await keepDistilling(distiller, stopped, runtime.embeddings).finally(server.close);
    else await Promise.resolve(stopped.aborted || once(stopped, "abort")).finally(server.close);
  } finally {
    await close();
  }
}

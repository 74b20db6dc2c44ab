import { once } from "node:events";
import { basename, relative } from "node:path";
import { EVERY_TENANT } from "@overrule/core";
import { locationFrom, log } from "@overrule/runtime";
import { Command, InvalidArgumentError } from "commander";
import { untilDrained } from "../host/drain.ts";
import { holdStore } from "../host/hold-store.ts";
import { inProcessClient } from "../host/in-process.ts";
import { listen } from "../host/listen.ts";
import { withPage } from "../host/page.ts";
import { createRuntime } from "../host/runtime.ts";
import { nudgingFrom } from "../nudges/notifiers.ts";
import { print } from "../output.ts";
import { keepDistilling } from "./distill.ts";

function asPort(text: string) {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

function asRate(text: string) {
  const rate = text === "off" ? Infinity : Number(text);
  if (!(rate > 0)) throw new InvalidArgumentError('A rate is a number above 0, or "off".');
  return rate;
}

/** The command as it was typed: an installed one, a project's own, or a checkout's. */
function ownCommand() {
  const script = process.argv[1] ?? "";
  if (basename(script) !== "overrule") return `node ${relative(".", script)}`;
  return script.includes("node_modules") ? "npx overrule" : "overrule";
}

/** For standard output: standard error is the log. */
function howToSignIn(url: string) {
  const setting = ["DATABASE_URL", "OVERRULE_DATA_DIR"].find((name) => process.env[name]);
  return `The console is at ${url}
Sign in there with a key. To make one, run this in another terminal, in this folder${setting ? ` and with the same ${setting}` : ""}:

  ${ownCommand()} keys create --role reviewer --person "Your Name"
`;
}

interface Options {
  host: string;
  port: number;
  origin?: string[];
  keyRate?: number;
  personRate?: number;
  distiller: boolean;
}

export const serve = new Command("serve")
  .description("serve the API and the console, with a distiller for every tenant")
  .option("--port <port>", "the port to listen on", asPort, 4100)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--origin <origin...>", "other origins whose pages may call the API, such as https://shop.example")
  .option("--key-rate <rate>", 'requests a second for each server\'s key, or "off" (default: 5000)', asRate)
  .option("--person-rate <rate>", 'requests a second for each person, or "off" (default: 200)', asRate)
  .option("--no-distiller", "leave the jobs to distillers in processes of their own")
  .action(async ({ host, port, distiller: distils, origin: origins, keyRate: key, personRate: person }: Options) => {
    const stopped = untilDrained();
    const nudges = nudgingFrom(process.env);
    for (const channel of Object.values(nudges?.channels ?? {})) await channel.load?.();
    const { store, close } = holdStore(locationFrom(process.env), nudges);
    try {
      const runtime = createRuntime({ store, nudges, signIn: true, origins, rateLimit: { key, person } });
      await store();
      const server = await listen(await withPage(runtime), host, port, { ownsProcess: true });
      log.info(`Overrule is at ${server.url} until it is stopped`);
      stopped.addEventListener("abort", server.close);
      await print(howToSignIn(server.url));
      const distiller = inProcessClient(runtime, {
        tenant: EVERY_TENANT,
        roles: ["distiller"],
        server: true,
        key: "distiller",
      });
      if (distils) await keepDistilling(distiller, stopped).finally(server.close);
      else await Promise.resolve(stopped.aborted || once(stopped, "abort")).finally(server.close);
    } finally {
      await close();
    }
  });

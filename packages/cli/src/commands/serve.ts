import { EVERY_TENANT } from "@overrule/core";
import { createRuntime, locationFrom, log } from "@overrule/runtime";
import { Command, InvalidArgumentError } from "commander";
import { untilDrained } from "../host/drain.ts";
import { holdStore } from "../host/hold-store.ts";
import { inProcessClient } from "../host/in-process.ts";
import { listen } from "../host/listen.ts";
import { keepDistilling } from "./distill.ts";

function asPort(text: string) {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

export const serve = new Command("serve")
  .description("serve the API, with a distiller for every tenant")
  .option("--port <port>", "the port to listen on", asPort, 4100)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .action(async ({ host, port }: { host: string; port: number }) => {
    const stopped = untilDrained();
    const { store, close } = holdStore(locationFrom(process.env));
    try {
      await store();
      const runtime = createRuntime({ store });
      const server = await listen(runtime, host, port);
      log.info(`Overrule is at ${server.url} until it is stopped`);
      stopped.addEventListener("abort", server.close);
      const distiller = inProcessClient(runtime, {
        tenant: EVERY_TENANT,
        roles: ["distiller"],
        server: true,
        key: "distiller",
      });
      await keepDistilling(distiller, stopped).finally(server.close);
    } finally {
      await close();
    }
  });

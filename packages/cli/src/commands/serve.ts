import { InvalidArgumentError } from "commander";
import { between, Command, repeated } from "../command.ts";
import type { ServeOptions } from "../serve/serve.ts";

function asRate(text: string) {
  const rate = text === "off" ? Infinity : Number(text);
  if (!(rate > 0)) throw new InvalidArgumentError('A rate is a number above 0, or "off".');
  return rate;
}

export const serve = new Command("serve")
  .description("serve the API and the console, with a distiller")
  .option("--port <port>", "the port to listen on", between(0, 65_535), 4100)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--origin <origin>", "another origin whose pages may call the API (repeatable)", repeated)
  .option("--key-rate <rate>", 'requests a second for each server\'s key, or "off" (default: 5000)', asRate)
  .option("--person-rate <rate>", 'requests a second for each person, or "off" (default: 200)', asRate)
  .option("--no-distiller", "leave the jobs to distillers in processes of their own")
  .examples("overrule serve", "overrule serve --host 0.0.0.0 --port 8080 --origin https://shop.example --no-distiller")
  .action(async (options: ServeOptions) => (await import("../serve/serve.ts")).serve(options));

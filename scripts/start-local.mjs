// `npm run start:local [-- --model NAME]`: the demo, with a real model on this machine as its agents.
import { randomBytes } from "node:crypto";
import { serveLocalModel } from "./local-model.mjs";
import { build, install } from "./set-up.mjs";

install();
build("library");
// Without a key, any web page could call the model.
const key = randomBytes(32).toString("hex");
process.env.LLAMA_API_KEY = key;
process.once("SIGTERM", () => process.listenerCount("SIGTERM") === 0 && process.exit());
const { model, url } = await serveLocalModel(process.argv.slice(2));
console.log(`The model ${model} is ready.`);
Object.assign(process.env, {
  OVERRULE_MODEL: model,
  OVERRULE_MODEL_URL: url,
  OVERRULE_MODEL_KEY: key,
  // A local model is slow, so it is kept for the agents: the distiller and the judged fact do without.
  DEMO_MODEL_FOR_AGENTS_ONLY: "1",
});
await import("./start.mjs");

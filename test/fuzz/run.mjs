// `npm run fuzz [-- OPTIONS]`: schemathesis against an `overrule serve` of its own. The options are those of `st run`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "../../dist/index.js";
import { seed } from "../seed.mjs";

const BIN = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
const SCHEMATHESIS = process.env.SCHEMATHESIS ?? "schemathesis";

if (spawnSync(SCHEMATHESIS, ["--version"]).error) {
  console.error("Install schemathesis 4 with pip, and put it on the PATH or name it in SCHEMATHESIS.");
  process.exit(1);
}

/** The path of each string and number in a value, as schemathesis writes it. */
function leavesOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, `${path}[*]`));
  if (typeof value === "object")
    return Object.entries(value ?? {}).flatMap(([key, item]) => leavesOf(item, `${path}.${key}`));
  return typeof value === "boolean" ? [] : [[path, value]];
}

/** Random ids would all end at a 404. So each operation gets a valid example, and most cases take their names from it. */
function steer(document, inputFor) {
  const dictionaries = [];
  const operations = [];
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, { parameters = [], requestBody }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`;
      const leaves = parameters.flatMap((parameter) => {
        const { name, schema, required } = parameter;
        parameter.example = inputFor(route, { properties: { [name]: schema }, required: required ? [name] : [] })[name];
        return parameter.example === undefined ? [] : [[`${parameter.in}.${name}`, parameter.example]];
      });
      const body = requestBody?.content["application/json"];
      if (body) {
        body.example = inputFor(route, body.schema);
        leaves.push(...leavesOf(body.example, "body"));
      }
      const bindings = [...new Map(leaves)].map(([place, value]) => {
        const name = `d${dictionaries.length}`;
        dictionaries.push(`[dictionaries.${name}]\nvalues = [${JSON.stringify(value)}]`);
        const probability = /^path\.|\.kind$/.test(place) ? 0.9 : 0.6;
        return `"${place}" = { dictionary = "${name}", probability = ${probability} }`;
      });
      if (bindings.length > 0)
        operations.push(`[[operations]]\ninclude-name = "${route}"\nparameters = { ${bindings.join(", ")} }`);
    }
  }
  return [...dictionaries, ...operations].join("\n");
}

const folder = mkdtempSync(join(tmpdir(), "overrule-fuzz-"));
// Only what is named here: the fuzzer must reach no real database, server or model.
const env = { OVERRULE_DATA_DIR: join(folder, "data") };
const server = spawn(process.execPath, [BIN, "serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "pipe"] });
const closed = once(server, "close");
createInterface(server.stderr).on("line", (line) => /^\{"level":[1-4]0/.test(line) || console.error(line));
try {
  const [url] = String((await Promise.race([once(server.stdout, "data"), closed]))[0]).match(/http\S+/) ?? [];
  if (!url) throw new Error("`overrule serve` did not start. Run `npm run build` first.");
  const key = String(spawnSync(process.execPath, [BIN, "keys", "create", "--role", "admin"], { env }).stdout).trim();
  const admin = createClient({ url, key });
  const [own] = (await admin("GET /v1/keys", {})).keys;
  const document = await (await fetch(`${url}/v1/openapi.json`)).json();
  writeFileSync(join(folder, "schemathesis.toml"), steer(document, await seed(admin, "seeded")));
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(document));

  const options = [
    ...["--url", url, "--header", `Authorization: Bearer ${key}`, "--checks", "all", "--continue-on-failure"],
    // An input can fit its schema and still be refused: a lesson that is blocked, a fact that the kind lacks.
    ...["--exclude-checks", "positive_data_acceptance", "--request-timeout", "60", "--max-response-time", "60"],
  ];
  const hooks = fileURLToPath(new URL("hooks.py", import.meta.url));
  const fuzzer = spawn(SCHEMATHESIS, ["run", "openapi.json", ...options, ...process.argv.slice(2)], {
    cwd: folder,
    env: { ...process.env, SCHEMATHESIS_HOOKS: hooks, OWN_KEY_ID: own.id, PYTHONDONTWRITEBYTECODE: "1" },
    stdio: "inherit",
  });
  process.exitCode = (await once(fuzzer, "close"))[0] ?? 1;
} finally {
  server.kill();
  await closed;
  rmSync(folder, { recursive: true });
}

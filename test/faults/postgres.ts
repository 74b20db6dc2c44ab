import { execFile, spawn } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { freePort } from "../free-port.ts";
import { query } from "../postgres-server.ts";

const run = promisify(execFile);

const VERSIONS = "/usr/lib/postgresql";
const DEBIAN = existsSync(VERSIONS) ? readdirSync(VERSIONS).map((version) => join(VERSIONS, version, "bin")) : [];
const find = (program) =>
  [...DEBIAN, "/usr/sbin", ...process.env.PATH.split(":")].map((folder) => join(folder, program)).find(existsSync);

export const isInstalled = (program) => find(program) !== undefined;

/** A folder, and the options that run a program in it. Neither Postgres nor PgBouncer runs as root. */
async function home() {
  const cwd = mkdtempSync(join(tmpdir(), "overrule-postgres-"));
  if (process.getuid() !== 0) return { cwd };
  const [uid, gid] = await Promise.all(
    ["-u", "-g"].map(async (flag) => Number((await run("id", [flag, "postgres"])).stdout)),
  );
  chownSync(cwd, uid, gid);
  return { cwd, uid, gid };
}

/** A Postgres of the test's own, which it may crash. Its log has every statement. */
export async function privatePostgres() {
  const options = await home();
  const port = await freePort();
  const control = (...args) => run(find("pg_ctl"), [...args, "-w", "-D", "data"], options);
  await run(
    find("initdb"),
    ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    options,
  );
  const server = {
    port,
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () =>
      control(
        "start",
        "-l",
        "log",
        "-o",
        `-h 127.0.0.1 -p ${port} -k '' -c fsync=off -c log_statement=all -c log_parameter_max_length=0`,
      ),
    crash: () => control("stop", "-m", "immediate"),
    statements: () => readFileSync(join(options.cwd, "log"), "utf8").match(/LOG: {2}(statement|execute)/g).length,
  };
  onTestFinished(async () => {
    await server.crash().catch(() => {});
    rmSync(options.cwd, { recursive: true, force: true });
  });
  await server.start();
  return server;
}

/** A PgBouncer in transaction mode, with fewer connections to the server than its clients have. */
export async function pooled(server) {
  const options = await home();
  const port = await freePort();
  const settings = `[databases]
postgres = host=127.0.0.1 port=${server.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1`;
  writeFileSync(join(options.cwd, "pgbouncer.ini"), settings);
  const child = spawn(find("pgbouncer"), ["pgbouncer.ini"], { ...options, stdio: "ignore" });
  onTestFinished(() => {
    child.kill("SIGKILL");
    rmSync(options.cwd, { recursive: true, force: true });
  });
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  await expect.poll(() => query(url, "select 1")).toHaveLength(1);
  return { url, child };
}

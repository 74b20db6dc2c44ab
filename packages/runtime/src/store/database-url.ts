import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { OverruleError } from "@overrule/core";
import { isServerless } from "./persistent-disk.ts";

// The host's DATABASE_URL was written for the host's own driver. Ours sends Postgres every parameter that it does not
// know, and Postgres then refuses the connection.

/** Prisma's names for our driver's pool settings. Both count in seconds. */
const RENAMED = {
  connection_limit: "max",
  pool_timeout: "queue_timeout",
  max_connection_lifetime: "max_lifetime",
  max_idle_connection_lifetime: "idle_timeout",
};

/** Parameters that only tune another client. None of them chooses the server or secures the connection. */
const FOR_OTHER_CLIENTS = [
  // Prisma and Prisma Postgres
  ...["schema", "pgbouncer", "statement_cache_size", "socket_timeout", "pool", "single_use_connections"],
  // Supabase, as Vercel's integration writes it
  ...["supa", "workaround"],
  // node-postgres
  ...["uselibpqcompat", "fallback_application_name", "max_uses"],
  // libpq
  ...["keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"],
  ...["sslsni", "sslcompression", "load_balance_hosts"],
  // JDBC, SQLAlchemy, Ecto, Rails and Symfony
  ...["currentSchema", "prepareThreshold", "prepared_statement_cache_size", "pool_size", "pool_mode"],
  ...["prepared_statements", "encoding", "timeout", "charset", "serverVersion"],
];

/** Times are in seconds. A parameter of the same name in the URL wins. */
const poolFor = (env: NodeJS.ProcessEnv) => ({
  max: isServerless(env) ? 3 : 10,
  idle_timeout: isServerless(env) ? 5 : 60,
  connect_timeout: 5,
  queue_timeout: 15,
  query_timeout: 300,
});

const HOST = String.raw`(?:\[[\w:.%]+\]|[^:/?@,[]*)(?::\d+)?`;
/** SQLAlchemy names its driver in the scheme. There may be several hosts, or none before a `?host=` socket. */
const SHAPE = new RegExp(
  String.raw`^postgres(?:ql)?(?:\+\w+)?://((?:[^/?]*@)?${HOST}(?:,${HOST})*(?:/[^?]*)?)(?:\?(.*))?$`,
);

const invalid = (message: string) => new OverruleError(503, "no_database", message);

/** Prisma's paths are relative to the folder `prisma`. */
function fileNamed(parameter: string, path: string) {
  const found = [path, join("prisma", path)].find((candidate) => existsSync(/* turbopackIgnore: true */ candidate));
  if (!found) throw invalid(`DATABASE_URL's ${parameter} names ${path}, and there is no such file.`);
  return found;
}

/** Rewrites other clients' TLS parameters, to the same strictness or more. Gives the TLS options that a URL cannot hold. */
function translateTls(query: URLSearchParams) {
  const take = (name: string) => {
    const value = query.get(name);
    query.delete(name);
    return value ?? undefined;
  };
  const [accept, identity, passphrase] = [take("sslaccept"), take("sslidentity"), take("sslpassword")];
  if (query.get("gssencmode") !== "require") query.delete("gssencmode");
  if (query.get("ssl") === "0") query.set("ssl", "false");
  if (query.get("ssl") === "1") query.set("ssl", "true");
  for (const name of ["ssl", "sslmode"]) if (query.get(name) === "no-verify") query.set(name, "require");
  // To Prisma, `sslcert` is the server's certificate. To libpq it is the client's, which needs its key.
  if (query.has("sslcert") && !query.has("sslkey") && !query.has("sslrootcert"))
    query.set("sslrootcert", take("sslcert") ?? "");
  for (const name of ["sslrootcert", "sslcert", "sslkey"]) {
    const path = query.get(name);
    if (path && path !== "system") query.set(name, fileNamed(name, path));
  }
  if (query.get("sslmode") === "disable") return {};
  if (accept === "strict") query.set("sslmode", "verify-full");
  if (!identity && !passphrase) return {};
  const pfx = identity && readFileSync(/* turbopackIgnore: true */ fileNamed("sslidentity", identity));
  const isVerified =
    query.has("sslrootcert") || query.get("ssl") === "true" || /^verify/.test(query.get("sslmode") ?? "");
  return { ssl: { pfx, passphrase, rejectUnauthorized: isVerified } };
}

/** The host's connection string as our driver needs it: a URL, the pool's settings that it leaves open, and TLS options. */
export function readDatabaseUrl(given: string, env: NodeJS.ProcessEnv) {
  if (/^prisma(\+postgres)?:/.test(given))
    throw invalid(
      "DATABASE_URL is Prisma's HTTP address. Overrule needs the direct one, which begins with postgres://.",
    );
  const [, server, search] = SHAPE.exec(given.trim()) ?? [];
  if (server === undefined)
    throw invalid(
      "DATABASE_URL must look like postgres://user:password@host:5432/database, with any / or ? in the password percent-encoded.",
    );
  const query = new URLSearchParams(search);
  for (const [theirs, ours] of Object.entries(RENAMED)) {
    const value = query.get(theirs);
    if (value !== null && !query.has(ours)) query.set(ours, value);
    query.delete(theirs);
  }
  for (const name of FOR_OTHER_CLIENTS) query.delete(name);
  if (query.has("max") && !/^[1-9]\d*$/.test(query.get("max") ?? ""))
    throw invalid("DATABASE_URL's max or connection_limit must be a whole number of at least 1.");
  const tls = translateTls(query);
  const pool = Object.fromEntries(Object.entries(poolFor(env)).filter(([name]) => !query.has(name)));
  return { url: `postgres://${server}${query.size > 0 ? `?${query}` : ""}`, pool, tls };
}

/** Why the first connection failed. It quotes only a parameter's name, since the driver's message may hold the URL's secrets. */
export function connectionFailure({ code, message }: { code?: string; message: string }) {
  const [, parameter] = /(?:configuration parameter "|startup parameter[^:]*: )([\w.]+)/.exec(message) ?? [];
  if (parameter)
    return invalid(`The server does not accept "${parameter}" in DATABASE_URL. Correct it or take it out.`);
  return invalid(`Postgres cannot be opened (${code}). Check DATABASE_URL.`);
}

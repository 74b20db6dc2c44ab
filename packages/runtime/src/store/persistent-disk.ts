import { OverruleError } from "@overrule/core";

type Environment = Record<string, string | undefined>;

/**
 * Platforms with an ephemeral disk, by an environment variable that each sets. A platform built on
 * another is listed before it.
 */
const HOSTS_WITH_EPHEMERAL_DISK = {
  VERCEL: "Vercel",
  NETLIFY: "Netlify",
  AWS_LAMBDA_FUNCTION_NAME: "AWS Lambda",
  ECS_CONTAINER_METADATA_URI_V4: "Amazon ECS",
  K_SERVICE: "Cloud Run",
  CLOUD_RUN_JOB: "Cloud Run",
  GAE_SERVICE: "App Engine",
  FUNCTIONS_WORKER_RUNTIME: "Azure Functions",
  CONTAINER_APP_NAME: "Azure Container Apps",
  DENO_DEPLOYMENT_ID: "Deno Deploy",
  DYNO: "Heroku",
  RENDER: "Render",
  RAILWAY_REPLICA_ID: "Railway",
  FLY_MACHINE_ID: "Fly.io",
};

/** Whether instances come and go with the traffic, and are frozen between requests. */
export const isServerless = (env: Environment) =>
  Boolean(env.VERCEL || env.AWS_LAMBDA_FUNCTION_NAME || env.K_SERVICE || env.FUNCTIONS_WORKER_RUNTIME);

/** Throws where an embedded database would acknowledge traces and then vanish with them. */
export function requirePersistentDisk(folder: string, env: Environment) {
  // `vercel dev` and `netlify dev` set their host's variables on the developer's own machine.
  if (env.OVERRULE_DATA_DIR_LASTS === "1" || env.VERCEL_ENV === "development" || env.NETLIFY_DEV) return;
  const [variable, host] = Object.entries(HOSTS_WITH_EPHEMERAL_DISK).find(([name]) => env[name]) ?? [];
  if (!host) return;
  throw new OverruleError(
    503,
    "folder_would_not_last",
    `This is ${host} (${variable} is set), where the embedded database in ${folder} would be lost with the instance. Set DATABASE_URL to a Postgres database. If the folder is on a volume that lasts, or losing it is fine, set OVERRULE_DATA_DIR_LASTS=1.`,
  );
}

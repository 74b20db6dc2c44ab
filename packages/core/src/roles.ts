export const ROLES = ["capture", "agent", "distiller", "trainer", "reviewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const DEFAULT_TENANT = "default";
/** In place of a tenant, on a distiller's key: it leases every tenant's jobs. */
export const EVERY_TENANT = "*";

/** Who is signed in to the host, as its `identify` reports it. */
export interface Identity {
  /** Defaults to "default". */
  tenant?: string;
  /** The host's own id for the person. */
  person: string;
  /** What reviewers see. */
  name?: string;
  /** For lessons that are scoped to a team. */
  teams?: string[];
  /** Any of `capture`, `agent`, `distiller`, `trainer`, `reviewer` and `admin`. */
  roles: Role[];
  /** The high-impact kinds whose lessons this reviewer may approve. */
  qualified?: string[];
  /** A basis for capture other than consent, such as "contract". With one, the person is not asked. */
  basis?: string;
  /** Whether they are a member of your staff. Only staff can teach the agent in words. Defaults to false. */
  staff?: boolean;
  /** Like `basis`, for the chat messages in which they correct the agent. `basis` alone does not cover those. */
  chatBasis?: string;
}

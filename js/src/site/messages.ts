// What a site's page and its workers say to each other.
import type { Edition } from "./types";

/** All that a worker needs to start Python. */
export interface Start extends Pick<Edition, "files" | "libraries"> {
  /** The address of the site's folder. */
  base: string;
  /** The name under which work is stored. Null for the second worker, which stores nothing. */
  database: string | null;
}

/** Commands, and the jobs of the second worker, are text that only Python reads. */
export type ToWorker = { start: Start } | { command: string } | { job: string } | "fetch the rest";

export type StorageTrouble = "" | "full" | "refused";

export type FromWorker =
  | { fetched: number; of: number }
  | { said: string; storage?: StorageTrouble }
  | { failed: "fetching" | "running"; details: string }
  | "started";

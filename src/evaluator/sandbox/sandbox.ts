import type { Mechanism } from "../../model/confinement.ts";
import type { Observation } from "../../model/observation.ts";
import type { Copy } from "../../workspace/copy.ts";
import type { BuildLayers } from "../../workspace/reuse/warm_builds.ts";

/**
 * How closely a run is followed. `record` gives its `Effects`. `pretend` also tells it that each
 * denied write has worked, to see whether the denials matter.
 */
export type Watch = "record" | "pretend";

/** One run that is to be confined. */
export interface Entry {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly copy: Pick<Copy, "folder" | "workspace">;
  /** Where it starts: in the copy, or at the sandbox's `ownPath`. */
  readonly workspace: string;
  readonly offline?: boolean;
  readonly watch?: Watch;
  readonly builds?: readonly BuildLayers[];
  /** It sees the user's own files, under a throw-away layer, and not the copy. */
  readonly inOwnFolder?: boolean;
}

export type Ended = Omit<Observation, "folders">;

/** What to start in place of a command. */
export interface Enclosure {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** Whether that program makes itself the leader of a new session. */
  readonly leadsSession?: boolean;
  /** Call it once, when the tree has ended. It gives how the command itself ended. */
  leave(ended: Ended): Ended;
}

/** One way to confine the runs of one runner. */
export interface Sandbox {
  readonly mechanism: Mechanism;
  /** The project's own path, if a run can see its copy there. */
  readonly ownPath?: string;
  enclose(entry: Entry): Enclosure;
  /** Whether a run that ended so would be less hindered if it were watched and run again. */
  widens?(ended: Ended): boolean;
  close?(): Promise<void>;
}

export const UNCONFINED: Sandbox = {
  mechanism: "none",
  enclose: ({ argv, env, workspace }) => ({ argv, env, cwd: workspace, leave: (ended) => ended }),
};

/** A mechanism does not work here. The message says why. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";
}

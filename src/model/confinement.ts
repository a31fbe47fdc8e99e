/** What keeps a test from changing anything but its copy. */
export type Mechanism = "namespaces" | "landlock" | "sandbox-exec" | "none";

/** How the copy and the machine appear to a test. Start-up finds the one that suits the command. */
export interface View {
  /** The test starts at the project's own path, and not at the copy's. */
  readonly atOwnPath?: boolean;
  /** The failure shows only there. */
  readonly needsOwnPath?: boolean;
  /** Landlock confines it, since namespaces change how the command behaves. */
  readonly withoutNamespaces?: boolean;
  /** It has no network but its own loopback. */
  readonly offline?: boolean;
  /** Build folders that start with the products of an earlier build, except in a fresh run. */
  readonly warm?: readonly string[];
  /** CMake folders that the command does not make itself. A fresh run gets them without products. */
  readonly configured?: readonly string[];
}

export interface BuildFolder {
  readonly place: string;
  /** Its tool can be trusted to build again all that a change affects. */
  readonly isSound: boolean;
}

/** What a watched run did besides its output. The paths are absolute. */
export interface Effects {
  /** Outside writes that went to a throw-away layer. */
  readonly dropped?: readonly string[];
  /** The folders that had such a layer. */
  readonly layers?: readonly string[];
  /** It was kept from signalling a process outside. */
  readonly signalled?: boolean;
  /** Outside writes that were denied, though the user may make them. */
  readonly denied?: readonly string[];
  /** The user's own reducible files that it read in place of their copies. */
  readonly originalsRead?: readonly string[];
  /** It called a server outside, which would take the project's path to mean the user's files. */
  readonly calledServer?: boolean;
  /** The folders of its copy that now hold an incremental build. */
  readonly builds?: readonly BuildFolder[];
}

/** The confinement of a run, as a report gives it. */
export interface Confinement {
  readonly mechanism: Mechanism;
  /** Whether the tests can reach other machines and this one's servers. */
  readonly network: boolean;
  readonly atOwnPath: boolean;
}

const MECHANISMS: Record<Mechanism, string> = {
  "namespaces": "confined by namespaces",
  "landlock": "confined by Landlock",
  "sandbox-exec": "confined by sandbox-exec",
  "none": "not confined",
};

export function describeConfinement({ mechanism, network, atOwnPath }: Confinement): string {
  if (mechanism === "none") return MECHANISMS.none;
  return `${MECHANISMS[mechanism]}, ${network ? "with" : "without"} the network` +
    (atOwnPath ? ", at the project's own path" : "");
}

import { importsOf } from "../../../syntax/modules/imports.ts";
import type { Modules } from "../../../syntax/modules/modules.ts";
import type { Name, Names } from "../../../syntax/names/names.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { isImplicit } from "../statement_kinds.ts";
import { LOCAL_TO, type Location } from "./access_paths.ts";
import { EffectTable } from "./effects.ts";
import { outlineOf, type Step } from "./outline.ts";

/** Members that libraries call by convention, beyond those that languages call. */
const CONVENTIONAL =
  /^(?:__\w+|op_\w+|each|call|inspect|hash|eql\?|to_\w+|method_missing|valueOf|then|next|Len|Less|Swap|Push|Pop|Unwrap|(?:Unm|M)arshal\w+|setUp\w*|setup\w*|DESTROY|\W+)$/;

const METADATA = /^__(?:version|author|email|license|copyright)__$/;

/** The steps of the files that run, with who reads what. */
export class Program {
  readonly steps: readonly Step[];
  readonly effects: EffectTable;
  /** The functions of each name. */
  readonly routines: ReadonlyMap<Location, Step[]>;
  readonly #readers = new Map<Location, Step[]>();
  readonly #defined: ReadonlySet<Location>;
  readonly #namespaces: Map<Location, Location[]>;
  /** Whether some file takes a whole module, and so may use any of its exports as a member. */
  readonly #importsAll: boolean;
  readonly #imported: ReadonlySet<ParsedFile>;

  /** `unread` is what `unreadNames` gave for the original. */
  constructor(
    readonly files: readonly ParsedFile[],
    names: Names,
    readonly modules: Modules,
    private readonly unread: ReadonlySet<string> = new Set(),
  ) {
    this.steps = files.flatMap((file) => outlineOf(file).steps);
    this.effects = new EffectTable(files, names);
    this.routines = Map.groupBy(
      this.steps.filter(({ kind }) => kind === "routine"),
      (step) => this.effects.namesOf(step)[0],
    );
    for (const step of this.steps) {
      for (const location of step.kind === "import" ? [] : this.effects.of(step).reads) {
        const all = typeof location === "string"
          ? [location, this.inFile(step.file, location)]
          : [location];
        for (const each of all) {
          if (!this.#readers.get(each)?.push(step)) this.#readers.set(each, [step]);
        }
      }
    }
    this.#defined = new Set(
      this.steps.flatMap((step) => step.kind === "import" ? [] : this.effects.namesOf(step)),
    );
    this.#namespaces = Map.groupBy(
      this.steps.flatMap((step) =>
        step.kind === "compound" ? [...this.effects.of(step).writes] : []
      ),
      (name) => name,
    );
    this.#importsAll = files.some(({ text }) =>
      /^import \* as \w+ from ["']\.|^export \*|\bawait import\(/m.test(text)
    );
    this.#imported = new Set(files.flatMap((file) => modules.importedBy(file)));
  }

  /** The location that stands for the uses of a name in one file. An import serves only those. */
  inFile({ path }: ParsedFile, name: string): string {
    return `${path} ${name}`;
  }

  /** The location that stands for the imports of a name from a file. */
  exportOf({ path }: ParsedFile, name: string): string {
    return `export ${path} ${name}`;
  }

  readersOf(location: Location): readonly Step[] {
    return this.#readers.get(location) ?? [];
  }

  /** The steps that mention a function, or its class if it may be called without its name. */
  usersOf(routine: Step): Step[] {
    const users = this.effects.namesOf(routine).flatMap((name) => this.readersOf(name));
    const isOfClass = routine.parent?.kind === "type" && this.isCalledImplicitly(routine);
    const ofClass = isOfClass ? this.readersOf(this.effects.namesOf(routine.parent!)[0]) : [];
    return [...users, ...ofClass.filter(({ kind }) => kind !== "routine")]
      .filter(({ kind }) => kind !== "type");
  }

  /** The files that an import names. */
  targetsOf({ file, tokens }: Step): ParsedFile[] {
    return importsOf(file).filter(({ token }) => tokens.includes(token))
      .flatMap((one) => this.modules.targets(one));
  }

  isImported(file: ParsedFile): boolean {
    return this.#imported.has(file);
  }

  localsOf(step: Step): Name[] {
    return step.kind === "routine"
      ? []
      : [...this.effects.of(step).writes].filter((each) =>
        typeof each !== "string" && each.definitions.some((one) => step.definitions.includes(one))
      ) as Name[];
  }

  /** The locations whose use needs a step. */
  providedBy(step: Step): Location[] {
    if (step.kind === "import") return this.importedBy(step);
    const { writes } = this.effects.of(step);
    // A variant needs its enum, and in MoonBit a record's fields are all that names its type.
    if (
      step.definitions[0]?.role === "enum" ||
      step.kind === "type" && step.file.language.profile.name === "moonbit"
    ) {
      return [...writes, ...step.children.flatMap((child) => this.effects.namesOf(child))];
    }
    // Any one of the files that open a namespace provides it.
    const isNamespace = step.definitions[0]?.role === "namespace" && step.kind === "compound";
    return [...writes].filter((name) => !isNamespace || this.#namespaces.get(name)!.length === 1);
  }

  /** The locations whose use needs an import or export. A bare one, such as `#include`, has none. */
  importedBy(step: Step): Location[] {
    const { file, parent, definitions, children } = step;
    if (children.length) return [];
    // `export { a as b }` is needed by whoever imports `b`.
    const exported = /^export \{ ?(?:\w+ as )?(\w+) ?\}/.exec(step.node.text)?.[1] ??
      (parent?.node.head === "export" ? step.words.at(-1) : undefined);
    if (exported) {
      return [
        this.#importsAll && exported !== "default" ? exported : this.exportOf(file, exported),
      ];
    }
    if (parent?.kind === "fixed") return step.words.slice(0, 1);
    const names = definitions.filter(({ role }) => role !== "namespace").map(({ name }) => name);
    // The tree finds no definitions in `from . import a, b`.
    if (!names.length && parent?.node.head === "from") names.push(step.words.at(-1)!);
    // `import a.b` is used as `a`.
    if (/^import \w+\./.test(step.node.text) && !step.words.includes(";")) {
      names.push(step.words[1]);
    }
    return names.map((name) => {
      const own = this.inFile(file, name);
      // What its file never used is there for other files, or is a trait whose methods are used.
      return this.unread.has(own) ? name : own;
    });
  }

  /** Whether a write can be seen after the function that makes it has returned. */
  outlasts(location: Location, writer: Step): boolean {
    if (typeof location === "string" && location.includes(LOCAL_TO)) return false;
    if (writer.kind === "import" || this.effects.namesOf(writer).includes(location)) {
      return typeof location === "string" && writer.kind === "assignment";
    }
    const routine = writer.kind === "routine" ? writer : writer.routine;
    return typeof location === "string" || !routine?.node.contains(location.definitions[0].node);
  }

  /** Whether a method runs without being named: a constructor, an operator, or a library's hook. */
  isCalledImplicitly(method: Step): boolean {
    if (/^def [^\w\s]/.test(method.node.text)) return true;
    const [name] = this.effects.namesOf(method);
    if (typeof name === "string" && (isImplicit(name) || CONVENTIONAL.test(name))) return true;
    const { parent } = method;
    if (parent?.kind !== "type") return false;
    if (!name || this.effects.namesOf(parent).includes(name)) return true;
    const bases =
      /^(?:impl\b.*?\b(\w+)(?: <.*>)? for|class \w+ (?:\(|<|extends|implements) (?:\w+ (?:\.|::) )*(\w+))/
        .exec(parent.words.join(" ").replace(/^.*?\b(?=impl|class)/, ""));
    const base = bases?.[1] ?? bases?.[2];
    return !!base && !this.#defined.has(base) &&
      !/^(?:\w*(?:Error|Exception|Enum|Tuple|TestCase)|Test|ABC|object)$/.test(base);
  }

  /** Whether a function has one of the user's decorators, which may call it under any name. */
  isRegistered({ node }: Step): boolean {
    return this.#defined.has(/^@(\w+)/.exec(node.text)?.[1] ?? "");
  }

  /**
   * Steps that no name leads to, but that may matter: a change to an argument, a callback's call, a function that a
   * decorator registers, and a write that the original never reads. The last is often the fault,
   * since a misspelt or forgotten name leaves one.
   */
  isAlwaysWanted(step: Step): boolean {
    const { kind, file, node, parent } = step;
    const { writes, reads } = this.effects.of(step);
    if (kind === "import") {
      // It may be a trait whose methods are used, or a module that registers itself.
      const isModule = file.language.profile.name === "rust" || this.targetsOf(step).length > 0;
      return isModule &&
        step.definitions.some(({ name }) =>
          this.unread.has(this.inFile(file, name)) && !this.#defined.has(name)
        );
    }
    if (kind === "routine") {
      const isMethod = !parent && this.isCalledImplicitly(step) &&
        [...reads].some((each) => this.#defined.has(each));
      return isMethod || node.text.startsWith("func init(") || this.isRegistered(step);
    }
    if (kind === "type") return false;
    if (kind === "call" && /^(?:super\b|parent::|\$self->SUPER::)/.test(node.text)) return true;
    return this.effects.servesCaller(step) || this.effects.isIdle(step) ||
      [...writes].some((each) =>
        typeof each === "string"
          ? step.routine && this.unread.has(each) || each.startsWith("__") && !METADATA.test(each)
          : this.unread.has(this.inFile(file, each.text)) && !this.readersOf(each).length
      );
  }

  /** The names that are written or imported, and never read. */
  unreadNames(): Set<string> {
    return new Set(this.steps.flatMap((step) => {
      const written = step.kind === "import"
        ? this.importedBy(step).filter((each) =>
          String(each).startsWith(this.inFile(step.file, ""))
        )
        : step.kind === "assignment"
        ? [...this.effects.of(step).writes]
        : [];
      return written.filter((each) => !this.readersOf(each).length)
        .map((each) => typeof each === "string" ? each : this.inFile(step.file, each.text))
        .filter((each) => !each.endsWith(" _"));
    }));
  }
}

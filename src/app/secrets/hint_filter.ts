import type { Runner } from "../../evaluator/trial.ts";
import type { Hints } from "../../model/hints.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Judgement } from "../judge/judgement.ts";
import { secretVariables } from "./find_secrets.ts";
import { ProbedValues, standIn } from "./probed_values.ts";
import { redactorOf } from "./redactor.ts";
import { isUsedVariable, sourcesOf } from "./sources.ts";

/** Judges the same candidate again, with this runner if there is one. */
type Rerun = (runner?: Runner) => Promise<Judgement>;

/** Keeps private values, and those that differ between runs, from the search and so from results. */
export class HintFilter {
  #values: ProbedValues | undefined;
  /** The reports that two runs agreed on. It is dropped once any two have not. */
  #steady: Set<string> | undefined = new Set();

  constructor(private readonly snapshot: Snapshot, private readonly pool: Runner) {}

  async filter(hints: Hints | undefined, rerun: Rerun): Promise<Hints | undefined> {
    if (!hints?.probed?.length) return hints && withoutSecrets(hints, this.snapshot);
    const values = this.#values ??= new ProbedValues(this.snapshot);
    const unsteady = await this.#unsteadyKeys(hints.probed, rerun);
    const lines = hints.probed.map((line) => {
      const [head, literal] = partsOf(line);
      return head + (unsteady.has(parseInt(line)) ? "" : values.harmless(literal));
    });
    // Of equal lines the latest stays, since the order tells where the program went.
    const probed = [...new Set(lines.reverse())].reverse();
    return { ...withoutSecrets(hints, this.snapshot), probed };
  }

  /** The second run has other secrets, so that what is computed from one differs too. */
  async #unsteadyKeys(lines: readonly string[], rerun: Rerun): Promise<Set<number>> {
    const valued = lines.filter((line) => partsOf(line)[1] && parseInt(line) > 1);
    if (valued.every((line) => this.#steady?.has(line))) return new Set();
    const again = new Set((await rerun(this.#withOtherSecrets())).hints?.probed);
    // The stand-in for a secret is the same, whichever the program was given.
    const harmless = (line: string) => partsOf(line)[0] + this.#values!.harmless(partsOf(line)[1]);
    const isSecret = (line: string) => redactorOf(this.snapshot)(line) !== line;
    const differing = valued.filter((line) =>
      !again.has(line) && !(isSecret(line) && again.has(harmless(line)))
    );
    if (differing.length) this.#steady = undefined;
    for (const line of valued) this.#steady?.add(line);
    return new Set(differing.map((line) => parseInt(line)));
  }

  #withOtherSecrets(): Runner | undefined {
    const others = otherSecrets(this.snapshot);
    if (!others) return undefined;
    return {
      run: (trial) => {
        const env = { ...trial.variation?.env ?? this.snapshot.env, ...others };
        return this.pool.run({ ...trial, variation: { ...trial.variation, env } });
      },
    };
  }
}

/** Stand-ins for the secret variables that the files name, if there are any. */
export function otherSecrets(snapshot: Snapshot): Record<string, string> | undefined {
  const { variables } = sourcesOf(snapshot);
  // One that no file names may be what the command's tools log in with.
  const others = Object.keys(secretVariables(snapshot))
    .filter((name) => isUsedVariable(name, snapshot))
    .map((name) => [name, standIn(variables[name])]);
  return others.length ? Object.fromEntries(others) : undefined;
}

/** The search tries the texts that a failure's message quotes as values. */
export function withoutSecrets(hints: Hints, snapshot: Snapshot): Hints {
  const redact = redactorOf(snapshot);
  const values = hints.values?.filter((value) => redact(value) === value);
  return values ? { ...hints, values } : hints;
}

/** `KEY TYPE⇥` and the literal. */
function partsOf(line: string): [string, string] {
  const end = line.indexOf("\t") + 1;
  return [line.slice(0, end), line.slice(end)];
}

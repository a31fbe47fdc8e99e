import { globToRegExp, resolve } from "@std/path";
import { mayBeSeen } from "../looking.ts";
import { placeAndParents, placeInside } from "../places.ts";

/** The folders that a typed path may start from. */
interface Starts {
  readonly cwd: string;
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
}

/**
 * The globs of one option. As in `.gitignore`, one without a slash matches at any depth, and a
 * folder covers its files.
 */
export class Globs {
  readonly #tests: Map<string, (place: string) => boolean>;
  readonly #unmatched: Set<string>;

  constructor(private readonly option: string, globs: readonly string[] = [], starts: Starts) {
    this.#tests = new Map(globs.map((typed) => [typed, testOf(typed, starts)]));
    this.#unmatched = new Set(globs);
  }

  readonly covers = (place: string): boolean => {
    let covered = false;
    for (const [typed, test] of this.#tests) {
      if (![...placeAndParents(place)].some(test)) continue;
      this.#unmatched.delete(typed);
      covered = true;
    }
    return covered;
  };

  /** One for each glob that has covered nothing so far. */
  notices(): string[] {
    return Array.from(this.#unmatched, (typed) => `${this.option} '${typed}' matches nothing`);
  }
}

function testOf(typed: string, { cwd, top }: Starts): (place: string) => boolean {
  const trimmed = typed.replace(/\/+$/, "");
  const glob = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  // Routes such as `app/[id]/*.js` have brackets and braces in their names.
  const plain = compile(glob.replace(/[^\w*?/]/gu, (sign) => sign < "\x7f" ? `\\${sign}` : sign));
  const path = [resolve(top, trimmed), resolve(cwd, trimmed)].find(mayBeSeen);
  const itself = path && placeInside(top, path);
  const pattern = itself ? undefined : compile(glob);
  return (place) => place === itself || Boolean(plain?.test(place) || pattern?.test(place));
}

function compile(glob: string): RegExp | undefined {
  try {
    return globToRegExp(glob);
  } catch {
    return undefined; // `[user-id]` is no valid range, so it can only be a name.
  }
}

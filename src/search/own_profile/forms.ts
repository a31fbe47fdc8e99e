import { nearest } from "../../model/did_you_mean.ts";
import { Refusal } from "../../model/refusal.ts";
import { withinSeconds } from "../../model/time_limit.ts";
import { toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";

/** Makes a `T` of a JSON value, or refuses it by its path, such as `quotes[0].open`. */
export type Form<T> = (value: unknown, path: string) => T;

/** A form for each field, also for the optional ones, so that a new field cannot be forgotten. */
export type Forms<T> = { readonly [K in keyof Required<T>]: Form<NonNullable<T[K]>> };

export function wrong(path: string, wanted: string, value: unknown): Refusal {
  const given = String(JSON.stringify(value)).replace(/(?<=^.{60}).+/s, "…");
  return new Refusal(`${path ? `"${path}"` : "it"} must be ${wanted}, not ${given}`);
}

export const flag: Form<boolean> = (value, path) => {
  if (typeof value === "boolean") return value;
  throw wrong(path, "true or false", value);
};

export const count: Form<number> = (value, path) => {
  if (Number.isInteger(value)) return value as number;
  throw wrong(path, "a whole number", value);
};

/** As a byte string, which is what the scanner compares it with. */
export const text: Form<string> = (value, path) => {
  if (typeof value === "string") return toByteString(encode(value));
  throw wrong(path, "a string", value);
};

export function textLike(pattern: RegExp, wanted: string): Form<string> {
  return (value, path) => {
    if (typeof value === "string" && pattern.test(value)) return text(value, path);
    throw wrong(path, wanted, value);
  };
}

/** What the scanner looks for. An empty one would be found everywhere. */
export const mark = textLike(/./s, "a string that is not empty");

export const words: Form<string> = (value, path) => {
  if (Array.isArray(value)) return listOf(text)(value, path).join(" ");
  if (typeof value === "string") return text(value, path);
  throw wrong(path, "words in a string or a list", value);
};

export function oneOf<T extends string>(choices: Record<T, unknown>): Form<T> {
  return (value, path) => {
    if (typeof value === "string" && Object.hasOwn(choices, value)) return value as T;
    throw wrong(path, `one of ${Object.keys(choices).join(", ")}`, value);
  };
}

export function listOf<T>(item: Form<T>): Form<T[]> {
  return (value, path) => {
    if (!Array.isArray(value)) throw wrong(path, "a list", value);
    return value.map((one, at) => item(one, `${path}[${at}]`));
  };
}

/** A list whose items differ in kind. Those after the first two may be left out. */
export function tuple<T extends readonly unknown[]>(shape: string, forms: Forms<T>): Form<T> {
  const items = Object.values<Form<unknown>>(forms as never);
  return (value, path) => {
    if (!Array.isArray(value) || value.length < 2 || value.length > items.length) {
      throw wrong(path, shape, value);
    }
    return value.map((one, at) => items[at](one, `${path}[${at}]`)) as never;
  };
}

export function entriesOf(value: unknown, path: string): [string, unknown][] {
  if (value && typeof value === "object" && !Array.isArray(value)) return Object.entries(value);
  throw wrong(path, "an object", value);
}

export function tableOf<T>(item: Form<T>): Form<Record<string, T>> {
  return (value, path) =>
    Object.fromEntries(
      entriesOf(value, path).map(([key, one]) => [text(key, path), item(one, `${path}.${key}`)]),
    );
}

type RequiredKey<T> = { [K in keyof T]-?: undefined extends T[K] ? never : K }[keyof T];

/** An object with these fields and no others. One that is `null` counts as left out. */
export function fields<T>(forms: Forms<T>, required: Record<RequiredKey<T>, true>): Form<T> {
  return (value, path) => {
    const pathOf = (key: string) => path ? `${path}.${key}` : key;
    const read: Record<string, unknown> = {};
    for (const [key, one] of entriesOf(value, path)) {
      if (!Object.hasOwn(forms, key)) {
        const near = nearest(key, Object.keys(forms));
        throw new Refusal(`there is no field ${JSON.stringify(pathOf(key))}`, {
          hint: near ? `did you mean "${near}"?` : `there are ${Object.keys(forms).join(", ")}`,
        });
      }
      if (one !== null && one !== undefined) read[key] = forms[key as keyof T](one, pathOf(key));
    }
    const missing = Object.keys(required).find((key) => !(key in read));
    if (missing) throw new Refusal(`"${pathOf(missing)}" is missing`);
    return read as T;
  };
}

const REGEX_SECONDS = 2;

/** Every method of a regex goes through `exec`, so none can backtrack for ever. */
class TimedRegExp extends RegExp {
  static readonly #tooSlow = new WeakSet<RegExp>();

  override exec(input: string): RegExpExecArray | null {
    const seconds = REGEX_SECONDS + Math.floor(input.length / 2 ** 20);
    const finished = !TimedRegExp.#tooSlow.has(this) &&
      withinSeconds(seconds, () => super.exec(input));
    if (finished) return finished.result;
    TimedRegExp.#tooSlow.add(this);
    throw new Refusal("a regex of the language profile backtracks too much to finish", {
      details: [`regex: ${this.source}`],
      hint: "remove nested repetition such as (a+)+",
    });
  }
}

const withFlags = fields<{ regex: string; flags?: string }>(
  { regex: text, flags: textLike(/^[imsu]*$/, "some of the letters i, m, s and u") },
  { regex: true },
);

/** `needed` are the flags that mbr's own use of it takes. */
export function regex(needed = ""): Form<RegExp> {
  return (value, path) => {
    const isSource = typeof value === "string";
    const { regex, flags = "" } = isSource ? { regex: text(value, path) } : withFlags(value, path);
    try {
      return new TimedRegExp(regex, flags + needed);
    } catch (error) {
      throw new Refusal(`"${path}" is not a valid regex`, { details: [(error as Error).message] });
    }
  };
}

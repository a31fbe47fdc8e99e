import { Refusal } from "../../model/refusal.ts";
import type { CreduceArguments } from "./flags.ts";

export type Flags = CreduceArguments["flags"];

export function numberOf(
  flags: Flags,
  name: string,
  form: RegExp,
  wanted: string,
): number | undefined {
  const text = checked(flags, name, (text) => form.test(text), wanted);
  return text === undefined ? undefined : Number(text);
}

export function choiceOf(
  flags: Flags,
  name: string,
  choices: readonly string[],
): string | undefined {
  return checked(flags, name, (text) => choices.includes(text), `one of ${choices.join(", ")}`);
}

function checked(
  flags: Flags,
  name: string,
  fits: (text: string) => boolean,
  wanted: string,
): string | undefined {
  const text = flags.get(name);
  if (text === undefined || fits(text)) return text;
  throw new Refusal(`${name} needs ${wanted}, not ${JSON.stringify(text)}`);
}

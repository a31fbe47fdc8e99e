import { Refusal } from "../../model/refusal.ts";
import { nearest } from "../../model/did_you_mean.ts";
import { type Arguments, keyOf, type Option } from "./options.ts";

const MILLISECONDS = new Map([["ms", 1], ["", 1e3], ["s", 1e3], ["m", 6e4], ["min", 6e4], [
  "h",
  36e5,
]]);
const BYTE_PREFIXES = ["", "k", "m", "g", "t"];

/** Reads one value of an option into `into`. `label` is the option as the user wrote it. */
export function setOption(into: Arguments, option: Option, text: string, label: string): void {
  const fields = into as Record<string, unknown>;
  const key = keyOf(option);
  const value = readValue(option, text, label);
  if (option.value === "K=V") fields[key] = { ...fields[key] as object, ...value as object };
  else if (option.repeatable) fields[key] = [...fields[key] as unknown[] ?? [], value];
  else if (option.value === "CMD" && key in fields) {
    throw new Refusal(`${label} is given twice`, { hint: "only one command can be compared" });
  } else fields[key] = value;
}

function readValue({ name, value, choices, open }: Option, text: string, label: string): unknown {
  const refuse = (wanted: string, hint?: string) =>
    new Refusal(`${label} needs ${wanted}, not ${JSON.stringify(text)}`, { hint });
  if (choices && !open && !choices.includes(text)) {
    const near = nearest(text, choices);
    throw refuse(`one of ${choices.join(", ")}`, near && `did you mean ${near}?`);
  }
  const [, digits, unit] = /^\s*(\d+\.?\d*|\.\d+) ?([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
  const number = Number(digits);
  switch (value) {
    case "N":
    case "K": {
      if (name === "ratio") {
        if (!unit && number > 1) return number;
        throw refuse("a number above 1");
      }
      const least = name === "jobs" ? 0 : 1;
      if (!unit && Number.isSafeInteger(number) && number >= least) return number;
      throw refuse(`a whole number of at least ${least}`);
    }
    case "D": {
      const milliseconds = number * (MILLISECONDS.get(unit) ?? NaN);
      if (milliseconds > 0) return milliseconds;
      throw refuse(
        "a time above zero",
        "write it as 500ms, 10s, 2m or 1h; a bare number is seconds",
      );
    }
    case "BYTES": {
      const power = BYTE_PREFIXES.indexOf(unit?.replace(/i?b$/, ""));
      const bytes = Math.floor(number * 1024 ** power);
      if (name === "memory-limit") {
        if (power >= 0 && bytes >= 2 ** 20 && Number.isSafeInteger(bytes)) return bytes;
        throw refuse(
          "a size of at least 1 MiB",
          "write it as 500MiB or 4GiB; a bare number is bytes",
        );
      }
      if (power >= 0 && bytes >= 1 && bytes <= 2 ** 28) return bytes;
      throw refuse("a size from 1 byte to 256 MiB", "write it as 4096, 64KiB or 8MiB");
    }
    case "K=V": {
      const [, variable, content] = /^([^=\0]+)=([^\0]*)$/s.exec(text) ?? [];
      if (variable) return { [variable]: content };
      throw refuse("NAME=VALUE", "the command inherits every other variable");
    }
    case "DIR":
    case "FILE":
    case "PATH":
      if (!text) throw refuse("a path");
  }
  return text;
}

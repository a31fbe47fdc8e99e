import { splitWords } from "../../app/startup/split_words.ts";
import { readUserText } from "../../app/startup/user_text.ts";
import { migratePasses } from "../../app/store/migrate_passes.ts";
import { Refusal } from "../../model/refusal.ts";
import { nearest } from "../../model/did_you_mean.ts";
import { setOption } from "./option_values.ts";
import { type Arguments, keyOf, OPTIONS } from "./options.ts";

const SETTABLE = OPTIONS.filter(({ name }) => !["config", "help", "version"].includes(name));

/** The flags over what their config file says. */
export function withConfig(flags: Arguments): Arguments {
  if (flags.config === undefined) return flags;
  const config = parseConfig(readUserText(flags.config), flags.config);
  // These two are one choice, so either flag overrides both keys.
  const overridden = flags.noNewErrors || flags.allowNewErrors
    ? { noNewErrors: false, allowNewErrors: false }
    : {};
  return { ...config, ...overridden, ...flags, env: { ...config.env, ...flags.env } };
}

export function parseConfig(text: string, file: string): Arguments {
  const config: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(parseObject(text, file))) {
    const label = `"${name}" in ${file}`;
    const option = SETTABLE.find((option) => option.name === name || option.alias === name);
    if (value === null || name === "$schema") continue;
    if (name === "paths") config.paths = texts(value, label);
    else if (name === "command") {
      config.command = typeof value === "string" ? splitWords(value) : texts(value, label);
    } else if (!option) {
      const near = nearest(name, ["paths", "command", ...SETTABLE.map(({ name }) => name)]);
      throw new Refusal(`unknown key ${label}`, {
        hint: near ? `did you mean "${near}"?` : "the keys are the long options, paths and command",
      });
    } else if (!option.value) {
      if (typeof value !== "boolean") throw new Refusal(`${label} must be true or false`);
      config[keyOf(option)] = value;
    } else {
      const isTable = name === "env" && typeof value === "object" && !Array.isArray(value);
      const values = isTable
        ? Object.entries(value).map(([key, content]) => `${key}=${texts([content], label)}`)
        : texts(value, label);
      if (!option.repeatable && Array.isArray(value)) {
        throw new Refusal(`${label} takes one value, not a list`);
      }
      for (const one of values) setOption(config, option, one, label);
    }
  }
  return migratePasses<Arguments>(config);
}

function parseObject(text: string, file: string): object {
  const hint = `for example: {"paths": ["bug.c"], "command": ["gcc", "-c", "bug.c"]}`;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${file} is not valid JSON`, { details: [(error as Error).message], hint });
  }
  if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) return parsed;
  throw new Refusal(`${file} must hold one JSON object`, { hint });
}

function texts(value: unknown, label: string): string[] {
  return (Array.isArray(value) ? value : [value]).map((one) => {
    if (typeof one === "string" || typeof one === "number") return String(one);
    throw new Refusal(`${label} needs text or a number, not ${JSON.stringify(one)}`);
  });
}

import { toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { ProbedValues } from "../secrets/probed_values.ts";
import { type Code, has, type Part, type Recording } from "./recording.ts";

/** Takes the place of what may not be written. The call is tested with it like any candidate. */
const BLANK = "0";

/**
 * A recording with only what a probe may write into a result. `again` is a second one, made with
 * other secrets, so that what is random or computed from a secret differs in it.
 */
export function withoutSecrets(first: Recording, again: Recording, snapshot: Snapshot): Recording {
  const values = new ProbedValues(snapshot);
  const judged = new Map<string, string>();
  const harmlessOf = (literal: string) =>
    judged.get(literal) ?? judged.set(literal, values.harmless(literal)).get(literal)!;
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  const sources = snapshot.files.map(({ bytes }) => squeezed(toByteString(bytes)));
  const isOwnName = (name: string) => harmlessOf(`"${name}"`) === `"${name}"`;
  const twins = new Map(again.steps.map(({ id, code }) => [id, code]));

  function cleaned(code: Code, twin: Code = []): Code {
    const literals = code.flatMap((part) => has(part, "value") ? part.value : []);
    // Pieces that are harmless one by one may add up to a key.
    const isWhole = harmlessOf(`[${literals.filter((one) => harmlessOf(one))}]`) !== "";
    const steady = new Set(
      twin.flatMap((part) => has(part, "value") ? harmlessOf(part.value) : []),
    );
    return code.map((part, at): Part => {
      const other = twin[at] ?? "";
      if (has(part, "value")) {
        const harmless = harmlessOf(part.value);
        const blank = /^["']/.test(part.value) ? '""' : BLANK;
        const value = harmless && isWhole && steady.has(harmless) ? harmless : blank;
        return part.isKey ? value.replace(/^"([a-z_$][\w$]*)"$/i, "$1") : value;
      }
      if (has(part, "name")) return isOwnName(part.name) ? part : "a";
      if (has(part, "callback")) {
        const { result = [], source = [] } = has(other, "callback") ? other : {};
        return {
          ...part,
          result: cleaned(part.result, result),
          source: cleaned(part.source, source),
        };
      }
      if (!has(part, "text")) return part;
      // The text of a function may come from a private file, or have been made at run time.
      const text = squeezed(toByteString(encode(part.text)));
      if (!sources.some((source) => source.includes(text))) return BLANK;
      const needs = has(other, "text") ? other.needs : undefined;
      return {
        ...part,
        needs: part.needs?.map(([name, value], at) => [name, cleaned(value, needs?.[at]?.[1])]),
      };
    });
  }

  const steps = first.steps.map((step) => ({
    ...step,
    code: cleaned(step.code, twins.get(step.id)),
  }));
  return { ...first, steps };
}

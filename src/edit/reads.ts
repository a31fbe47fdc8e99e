import { isDefined, type Names } from "../syntax/names/names.ts";
import type { TokenRun } from "./places.ts";
import { isLink } from "./roles.ts";
import { occurrencesIn } from "./uses.ts";

/**
 * Whether code has a variable or a function of the program's own. In a loose language the tree
 * misses many definitions, so there any name that recurs is taken for one.
 */
export function readsOwnName(names: Names, code: TokenRun): boolean {
  const { file, file: { tokens, language }, first, last } = code;
  return tokens.texts.slice(first, last).some((text) => language.words.sigils.has(text)) ||
    occurrencesIn(names, code).some(({ name, token, defines }) =>
      !defines && !isLink(file, token - 1) && !language.keywords.has(name.text) &&
      (isDefined(name)
        ? name.definitions.some(({ role }) => role !== "import" && role !== "type")
        : language.isLoose && name.uses.length > 1)
    );
}

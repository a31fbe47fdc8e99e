import { type Definition, definitionsOf, isOwnImport } from "../names/definitions.ts";
import { isInCode, type Names } from "../names/names.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Facts } from "./facts.ts";

/** Notes the names that have a definition, and those that have none. */
export function checkMentions(file: ParsedFile, names: Names, facts: Facts): void {
  const { tokens, language: { words, links, profile } } = file;
  const isOwn = ({ role }: Definition): boolean => role !== "import" && role !== "extension";
  const own = Map.groupBy(definitionsOf(file).filter(isOwn), ({ name }) => name);
  for (const use of names.occurrences) {
    const { token, defines, name: { text, definitions } } = use;
    const note = (subject: string, isDefined: boolean, isCall = false): void =>
      isDefined ? facts.sound(subject) : facts.form(isCall ? "call" : "name", subject, "");
    const node = file.nodeAt(token);
    // No library has a name this short, so it is one that was renamed in vain.
    const isInPath = [token - 1, token + 1].some((at) => words.qualifiers.has(tokens.text(at)));
    if (isInPath && text.length === 1 && !definitions.length && !own.has(text)) {
      facts.fault("name", text);
    }
    if (!isInCode(use)) note(text, definitions.some(isBare));
    else if (!tokens.isName(token) || links.has(tokens.text(token - 1))) continue;
    else if (defines) {
      const site = definitions.find((each) => each.token === token);
      if (site && isOwnImport(site)) note(`own ${text}`, own.has(text));
      else if (site?.role === "extension") note(text, definitions.some(isBare));
      else facts.sound(text);
    } else if (words.qualifiers.has(tokens.text(token - 1))) {
      const qualifier = tokens.text(token - 2);
      // A module or a method of a library cannot do without what leads to it, as some of its items can.
      const needsPath = /^[A-Z]/.test(qualifier) || words.qualifiers.has(tokens.text(token + 1));
      if (profile.typing && needsPath && /^[a-z]/.test(text) && !definitions.length) {
        facts.sound(text);
      }
      const isIn = (each: Definition): boolean =>
        each.parent?.name === qualifier ||
        (tokens.text(each.token - 1) === "::" && tokens.text(each.token - 2) === qualifier);
      if (own.has(qualifier)) {
        note(`${qualifier}::${text}`, !!own.get(text)?.some(isIn) || definitions.some(isIn));
      }
    } else if (node.role || node.parent?.shape === "phrase") {
      // C declares a function by its call, and C++ looks for one only when it instantiates the caller.
      note(text, definitions.some(isBare), !!profile.declarators && node.after === "(");
    }
  }
}

/** Whether a definition is meant by its name alone, unlike a field or a method. */
function isBare({ role, parent, node, token }: Definition): boolean {
  const { tokens, language: { profile: { typing } } } = node.file;
  if (!typing || role === "extension") return role !== "extension";
  const isMethod = role === "function" &&
    (tokens.text(token - 1) === "::" || /^(type|extension)$/.test(parent?.role ?? ""));
  if (isMethod) return !!typing.freeMethod && node.text.includes(typing.freeMethod);
  return role !== "member" || parent?.role === "enum";
}

import { safeText } from "../safe_text.ts";

/** Finished HTML. Only the `markup` tag and our own constants make one. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template in which every value is escaped unless it is markup, so none can be forgotten. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((all, next, index) => all + spell(values[index - 1]) + next));
}

function spell(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content.map(spell).join("");
  return safeText(String(content)).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

import type { Profile } from "../profile.ts";
import { listOf } from "./lines.ts";

const ENDINGS: Readonly<Partial<Record<Profile["statements"], string>>> = {
  semicolon: "end at ; or after a block in braces",
  indentation: "end with their line, and hold what is indented under them",
  forms: "are s-expressions",
  markup: "are elements",
};

/** What a learnt profile holds, as a label and a line of text for each thing that it knows. */
export function describeProfile(profile: Profile): [label: string, text: string][] {
  const { literals = [], blockComment, quotes = [], definers = {}, terminators } = profile;
  const named = (kind: string): string[] =>
    literals.flatMap((literal) => literal.kind === kind && literal.name || []);
  const lines: [string, readonly (string | false | undefined)[]][] = [
    ["comments", [...named("comment"), blockComment && `${blockComment[0]} ${blockComment[1]}`]],
    ["strings", [...quotes.map(({ open }) => `${open}...${open}`), ...named("string")]],
    ["statements", [ENDINGS[profile.statements], terminators && `may end with ${terminators}`]],
    ["lists", [profile.spacedLists && "are parted by blanks"]],
    ...(profile.blocks ?? []).map((
      block,
    ): [string, string[]] => ["block", [block.replaceAll("^", "")]]),
    ["elements", [profile.elements && "<a>...</a> may stand for an expression"]],
    ["arms", [profile.arms && `start with ${profile.arms}`]],
    ["bodies", [profile.arrows && `follow ${profile.arrows}`]],
    ["keywords", [listOf([profile.clauses, profile.keywords])]],
    ["operators", [profile.operators]],
    ["names", [profile.ignoresCase && "ignore case", ...named("word")]],
    ["sigils", [profile.words?.sigils?.replace(/^\$ ?/, "")]],
    ["definitions", [
      ...Object.entries(definers).map(([role, words]) => `${words} (${role})`),
      profile.declarators && "TYPE NAME",
      profile.typesFollow && "NAME TYPE",
      profile.declares && `TYPE ${profile.declares} NAME`,
      profile.assigners && `NAME ${profile.assigners.replaceAll(" ", "|")}`,
      profile.leadingNames && "NAME and a body",
    ]],
    ["values", profile.values ?? []],
  ];
  return lines.map(([label, parts]): [string, string] => [label, parts.filter(Boolean).join(", ")])
    .filter(([, text]) => text);
}

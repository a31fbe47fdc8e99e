// A right guess at strings and comments leaves no bracket or quote over, so that settles doubts.

import { Language } from "../language.ts";
import { REGEX, SINGLE } from "../languages/quotes.ts";
import type { Literal, Profile } from "../profile.ts";
import { Tokens } from "../scan/tokens.ts";
import { escaped } from "./patterns.ts";

const LONG_COMMENT: Literal = {
  starts: "#-",
  pattern: /(?:#|--)\[(=*)\[[^]{0,50000}?\]\1\]/y,
  kind: "comment",
  name: "[[ ]]",
};

const withLiteral = (profile: Profile, literal: Literal): Profile => ({
  ...profile,
  literals: [literal, ...profile.literals ?? []],
});

const ALTERNATIVES: readonly ((profile: Profile) => Profile)[] = [
  (profile) => withLiteral(profile, LONG_COMMENT),
  (profile) => ({ ...profile, literals: profile.literals?.map(withoutBlanks) }),
  (profile) => ({
    ...profile,
    literals: profile.literals?.filter(({ starts, kind }) => starts !== "'" || kind !== "string"),
    quotes: [...profile.quotes ?? [], SINGLE],
  }),
  (profile) => ({
    ...profile,
    quotes: [
      ...profile.quotes?.filter(({ open }) => open !== '"') ?? [],
      { open: '"', ...profile.quotes?.find(({ open }) => open === '"'), multiline: true },
    ],
  }),
  (profile) => withLiteral(profile, REGEX),
];

/** Takes each other guess at the tokens that leaves fewer brackets and quotes over. */
export function bestBalanced(text: string, first: Profile): Profile {
  let best = { profile: first, strays: straysIn(text, first) };
  for (const alternative of ALTERNATIVES) {
    if (!best.strays) break;
    const profile = alternative(best.profile);
    const strays = straysIn(text, profile);
    if (strays < best.strays) best = { profile, strays };
  }
  return best.profile;
}

/** Lets a line comment start anywhere, with anything after its mark. */
function withoutBlanks(literal: Literal): Literal {
  const { kind, name = "" } = literal;
  const isSure = kind === "comment" && /^(#|--|\/\/|%|;)$/.test(name);
  return isSure ? { ...literal, pattern: new RegExp(`${escaped(name)}[^\\r\\n]*`, "y") } : literal;
}

function straysIn(text: string, profile: Profile): number {
  const { texts, partners } = new Tokens(text, new Language(profile));
  return texts.filter((token, at) => /^[()[\]{}"]$/.test(token) && partners[at] < 0).length;
}

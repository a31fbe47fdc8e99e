import { Refusal } from "../../model/refusal.ts";
import type { LanguageProfile } from "../../model/search_options.ts";
import { languageNamed } from "../../syntax/languages.ts";
import type { Profile } from "../../syntax/profile.ts";
import { entriesOf, wrong } from "./forms.ts";
import { profileForm } from "./profile_form.ts";

/** Checks a user's profile, and makes of it what the built-in ones are. `source` is for errors. */
export function ownProfile(json: unknown, source = "the language profile"): Profile {
  try {
    const { extends: name, $schema: _, ...own } = Object.fromEntries(entriesOf(json, ""));
    const base = typeof name === "string" ? languageNamed(name)?.profile : undefined;
    if (name && !base) throw wrong("extends", "a name that `mbr languages` lists", name);
    return profileForm(
      { name: "own", extensions: "", ...base && asJson(base), ...upgraded(own) },
      "",
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, details, hint = "`mbr languages c` prints an example" } = error;
    throw new Refusal(`in ${source}, ${message}`, { details, hint });
  }
}

/** Profiles that 0.2.0 printed or stored have two fields under other names, and three that are gone. */
function upgraded(
  { isSketch, runsCommands: _, ...profile }: Record<string, unknown>,
): Record<string, unknown> {
  if (isSketch !== undefined) profile.isApproximate ??= isSketch;
  if (profile.runtime?.constructor !== Object) return profile;
  const { spoilers, binders: _binders, arrows: _arrows, ...runtime } = profile.runtime as Record<
    string,
    unknown
  >;
  return {
    ...profile,
    runtime: spoilers === undefined ? runtime : { invalidators: spoilers, ...runtime },
  };
}

/** A profile as a user would write it. */
export function asJson(profile: Profile): LanguageProfile {
  return JSON.parse(JSON.stringify(profile, (_, value) => {
    if (!(value instanceof RegExp)) return value;
    const flags = value.flags.replace(/[gy]/g, "");
    return flags ? { regex: value.source, flags } : value.source;
  }));
}

import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { ownProfile } from "../../search/own_profile/own_profile.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { readUserText } from "./user_text.ts";

/** The file that `language` names, if it is no language's name. */
export function profilePath({ language, cwd = "." }: CommandOptions): string | undefined {
  const isPath = typeof language === "string" && /.\.json$|[\\/]/i.test(language);
  return isPath ? resolve(cwd, language) : undefined;
}

/** The options with the profile in place of its path, so that `resume` needs no file. */
export function withProfileRead(options: CommandOptions): CommandOptions {
  const path = profilePath(options);
  if (path === undefined) return options;
  const text = readUserText(path);
  let language;
  try {
    language = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${options.language} is not valid JSON`, {
      details: [(error as Error).message],
      hint: "JSON has no comments and no comma after a last item, and a backslash is written twice",
    });
  }
  ownProfile(language, String(options.language));
  return { ...options, language };
}

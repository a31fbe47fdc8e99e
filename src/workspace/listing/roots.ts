import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { cannotRead } from "../file_errors.ts";
import { mayBeSeen } from "../looking.ts";
import { placeAndParents, placeInside, placeOf, type Root } from "../places.ts";

interface Named {
  readonly paths: readonly string[];
  readonly workspace?: string;
  readonly with?: readonly string[];
}

/** Finds what the user named, and the real folder that the top of the copy stands for. */
export function namedRoots(
  named: Named,
  cwd: string,
): { top: string; workspace?: Root; paths: Root[]; extras: Root[] } {
  const workspace = named.workspace === undefined ? undefined : workspaceRoot(named.workspace, cwd);
  const top = workspace?.source ?? cwd;
  const paths = named.paths.map((typed) => namedRoot(typed, cwd, top));
  const extras = (named.with ?? []).map((typed) => namedRoot(typed, cwd, top));
  const outsider = workspace && paths.find(({ source }) => placeInside(top, source) === undefined);
  if (outsider) {
    throw new Refusal(`${outsider.typed} is outside the workspace ${named.workspace}`, {
      hint: "give PATHs from the current folder, and a --workspace that holds them all",
    });
  }
  const links = [...named.paths, ...named.with ?? []].flatMap((typed) => linkRoot(typed, cwd, top));
  return { top, workspace, paths, extras: [...extras, ...links] };
}

function workspaceRoot(typed: string, cwd: string): Root {
  try {
    const source = Deno.realPathSync(resolve(cwd, typed));
    if (Deno.statSync(source).isDirectory) return { typed, source, place: "", isFolder: true };
  } catch (error) {
    throw cannotRead(typed, error);
  }
  throw new Refusal(`the workspace ${typed} is not a folder`, {
    hint: "add a single file with --with",
  });
}

function namedRoot(typed: string, cwd: string, top: string): Root {
  if (!typed) throw new Refusal("a path is empty", { hint: "name a file or folder" });
  try {
    const absolute = resolve(cwd, typed);
    const source = Deno.realPathSync(absolute);
    const ofTarget = Deno.lstatSync(absolute).isSymlink ? placeInside(top, source) : undefined;
    // The place as typed comes early, so that `linked-folder/a.c` is where the command expects it.
    const place = ofTarget ?? placeInside(top, absolute) ?? placeOf(top, source);
    return { typed, source, place, isFolder: Deno.statSync(source).isDirectory };
  } catch (error) {
    throw cannotRead(typed, error);
  }
}

/** A link that was named stays a link, if both it and its target are in the project. */
function linkRoot(typed: string, cwd: string, top: string): Root[] {
  const source = resolve(cwd, typed);
  const place = placeInside(top, source);
  const stays = place && Deno.lstatSync(source).isSymlink &&
    placeInside(top, Deno.realPathSync(source)) !== undefined;
  return stays ? [{ typed, source, place, isFolder: false }] : [];
}

/** The places of `--build-cache`, which start where the command runs. */
export function buildCachePlaces(
  folders: readonly string[],
  top: string,
  paths: readonly Root[],
): string[] {
  return folders.map((typed) => {
    const place = placeInside(top, resolve(top, typed));
    const hint = "name the folder that the build writes to, such as target or build";
    if (!place) {
      throw new Refusal(`--build-cache ${typed} is not a folder inside the copy`, { hint });
    }
    const held = paths.find((path) => [...placeAndParents(path.place)].includes(place));
    if (held) {
      throw new Refusal(`--build-cache ${typed} holds ${held.typed}, which is to be reduced`, {
        hint,
      });
    }
    const source = resolve(top, place);
    if (mayBeSeen(source) && Deno.lstatSync(source).isFile) {
      throw new Refusal(`--build-cache ${typed} is a file`, { hint });
    }
    return place;
  });
}

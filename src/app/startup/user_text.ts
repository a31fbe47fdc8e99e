import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { decodeStrict } from "../../source/utf8.ts";
import { cannotRead } from "../../workspace/file_errors.ts";
import { assertGranted } from "./permissions.ts";

/** The text of a file that the user wrote for mbr itself, without its byte-order mark. */
export function readUserText(path: string): string {
  assertGranted({ read: [resolve(path)] });
  let text: string | undefined;
  try {
    text = decodeStrict(Deno.readFileSync(path));
  } catch (error) {
    throw cannotRead(path, error);
  }
  if (text !== undefined) return text.replace(/^\ufeff/, "");
  throw new Refusal(`${path} is not UTF-8 text`, { hint: "save it as UTF-8" });
}

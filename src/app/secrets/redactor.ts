import type { Contents } from "../../report/run_summary.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { findSecrets, secretsIn } from "./find_secrets.ts";
import { sourcesOf } from "./sources.ts";

export const HIDDEN = "[hidden]";

/** Tools shorten, wrap and escape what they print, so a piece of this length gives a key away. */
const PIECE = 8;
/** A piece without a digit or an inner capital could be part of any word. */
const KEY_LIKE = /\d|.[A-Z]/;
const LOGIN = /(?<=:\/\/)(?!git@)[^\s/@"']+(?=@)/g;

export type Redact = (text: string) => string;

const redactors = new WeakMap<Snapshot, Redact>();

/** Replaces the secrets of a run, and pieces of them, wherever they stand in a text. */
export function redactorOf(snapshot: Snapshot): Redact {
  if (!redactors.has(snapshot)) {
    const redact = redactor(findSecrets(snapshot));
    const { exported } = sourcesOf(snapshot);
    redactors.set(snapshot, (text) => hideLogins(redact(text), exported));
  }
  return redactors.get(snapshot)!;
}

/** The same, and also the secrets inside the archives of the original. */
export function redactorWith(snapshot: Snapshot, { withheldOriginals }: Partial<Contents>): Redact {
  const inner = redactor(secretsIn([...withheldOriginals?.values() ?? []].flat()));
  return (text) => inner(redactorOf(snapshot)(text));
}

/** Replaces the user and password in each URL, but for those that stand in `shown`. */
export function hideLogins(text: string, shown = ""): string {
  return text.replace(LOGIN, (login) => shown.includes(login) ? login : HIDDEN);
}

export function redactor(secrets: readonly string[]): Redact {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  const pieces = new Set(secrets.flatMap(piecesOf));
  return (whole) => {
    const text = longestFirst.reduce((left, secret) => left.replaceAll(secret, HIDDEN), whole);
    let [result, shownFrom] = ["", -1];
    for (let at = 0; pieces.size > 0 && at < text.length; at++) {
      if (!pieces.has(text.slice(at, at + PIECE))) continue;
      if (at > shownFrom) result += text.slice(Math.max(0, shownFrom), at) + HIDDEN;
      shownFrom = at + PIECE;
    }
    return result + text.slice(Math.max(0, shownFrom));
  };
}

function piecesOf(secret: string): string[] {
  return Array.from({ length: secret.length - PIECE + 1 }, (_, at) => secret.slice(at, at + PIECE))
    .filter((piece) => KEY_LIKE.test(piece));
}

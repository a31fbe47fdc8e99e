import type { Snapshot } from "../../workspace/snapshot.ts";
import { findSecrets } from "./find_secrets.ts";

export const HIDDEN = "[hidden]";

/** Tools shorten, wrap and escape what they print, so a piece of this length gives a key away. */
const PIECE = 8;
/** A piece without a digit or an inner capital could be part of any word. */
const KEY_LIKE = /\d|.[A-Z]/;

export type Redact = (text: string) => string;

const redactors = new WeakMap<Snapshot, Redact>();

/** Replaces the secrets of a run, and pieces of them, wherever they stand in a text. */
export function redactorOf(snapshot: Snapshot): Redact {
  if (!redactors.has(snapshot)) redactors.set(snapshot, redactor(findSecrets(snapshot)));
  return redactors.get(snapshot)!;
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

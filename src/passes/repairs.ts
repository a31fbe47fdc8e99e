import type { Document } from "./document.ts";
import type { Change } from "./pass.ts";
export function withRepairs(_document: Document, changes: readonly Change[]): readonly Change[] {
  return changes;
}

import process from "node:process";
import { join } from "@std/path";
import type { Database, WithDatabase } from "../../views/view.ts";
import { Scratch } from "../../workspace/scratch.ts";

/** The runtime's SQLite reads and writes only files, so each use takes a temporary one. */
export const withDatabase: WithDatabase = (content, work) => {
  // An import would keep a runtime that lacks the module from starting at all.
  const sqlite = process.getBuiltinModule?.("node:sqlite");
  if (!sqlite) throw new Error("this build of mbr has no SQLite");
  const scratch = new Scratch();
  try {
    const path = join(scratch.issue(), "database");
    Deno.writeFileSync(path, content ?? new Uint8Array());
    const database = new sqlite.DatabaseSync(path, {
      enableForeignKeyConstraints: false,
      enableDoubleQuotedStringLiterals: true,
    });
    let result;
    try {
      result = work(database as unknown as Database);
    } finally {
      database.close();
    }
    return { result, bytes: Deno.readFileSync(path) };
  } finally {
    scratch.close();
  }
};

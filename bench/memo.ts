import { DatabaseSync } from "node:sqlite";
import { join } from "@std/path";
import { CACHE } from "./cases.ts";

let database: DatabaseSync | undefined;

function open(): DatabaseSync {
  if (database) return database;
  Deno.mkdirSync(CACHE, { recursive: true });
  database = new DatabaseSync(join(CACHE, "memo.sqlite"));
  database.exec(`PRAGMA busy_timeout = 60000; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS memo (key TEXT PRIMARY KEY, value TEXT)`);
  return database;
}

/** A JSON value from the on-disk cache that all runs and checkouts share. */
export function recall<T>(key: string): T | undefined {
  const row = open().prepare("SELECT value FROM memo WHERE key = ?").get(key);
  return row && JSON.parse(row.value as string);
}

export function remember<T>(key: string, value: T): T {
  open().prepare("REPLACE INTO memo VALUES (?, ?)").run(key, JSON.stringify(value));
  return value;
}

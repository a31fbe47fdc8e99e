import { assertEquals } from "@std/assert";
import { encode } from "../../../src/source/utf8.ts";
import { isSecretFile } from "../../../src/workspace/listing/secret_files.ts";

const KEY = `key: |\n  -----BEGIN ${"PRIVATE"} KEY-----\n`;

Deno.test("secret files are known by their names, as backups, and by a key in them", () => {
  const secret = [
    "id_rsa.bak",
    "server.key.old",
    ".env~",
    "secrets/db_password.txt",
    "client_secret_1.json",
    "prod.auto.tfvars",
  ];
  const ordinary = [
    "secrets/mod.rs",
    "credentials/store.py",
    ".env.example",
    "notes.old",
    "config/tls.yaml",
  ];
  const found = [...secret, ...ordinary].filter((path) => isSecretFile(path, () => encode("a")));
  assertEquals(found, secret);
  assertEquals(isSecretFile("config/tls.yaml", () => encode(KEY)), true);
});

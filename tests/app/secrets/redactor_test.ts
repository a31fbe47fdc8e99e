import { assertEquals } from "@std/assert";
import { redactorOf } from "../../../src/app/secrets/redactor.ts";
import { encode } from "../../../src/source/utf8.ts";

function redacted(text, { argv = ["true"], env = {}, source = "" }) {
  const files = [{ path: "a", bytes: encode(source) }];
  return redactorOf({ files, support: [], commands: [{ argv }], env })(text);
}

Deno.test("a key is hidden whole, cut short or escaped", () => {
  const env = { API_TOKEN: "sk.Zebra9912x77Quagga" };
  assertEquals(
    redacted("sk.Zebra9912x77Quagga, 'sk.Zebra99...', sk\\.Zebra9912x77Quagga$", { env }),
    "[hidden], '[hidden]...', sk\\[hidden]$",
  );
});

Deno.test("a password is found in a flag, a header and a URL", () => {
  const argv = [
    "sh",
    "-c",
    "x --password hunter2 -H 'Authorization: Bearer a.b.c1' db://u:walrus@h",
  ];
  assertEquals(redacted("hunter2 a.b.c1 walrus", { argv }), "[hidden] [hidden] [hidden]");
});

Deno.test("the login of any URL is hidden, unless the source has it", () => {
  const text = "https://ann:walrus@a.test ftp://u:p@b.test ssh://git@c.test";
  assertEquals(
    redacted(text, { source: "parse('ftp://u:p@b.test')" }),
    "https://[hidden]@a.test ftp://u:p@b.test ssh://git@c.test",
  );
});

Deno.test("settings, file names and what the source shows are no secrets", () => {
  const text = "No such directory: server.pem, tokens, production, en_US.UTF-8, example99";
  const argv = ["x", "--key-file", "server.pem", "--dump-token=tokens"];
  const env = {
    MODE: "production",
    LANG: "en_US.UTF-8",
    A_KEY: "safe.directory",
    PASS: "example99",
  };
  assertEquals(redacted(text, { argv, env, source: `default = "example99"` }), text);
});

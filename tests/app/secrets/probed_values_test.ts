import { assertEquals } from "@std/assert";
import { ProbedValues } from "../../../src/app/secrets/probed_values.ts";
import { encode } from "../../../src/source/utf8.ts";

const SOURCE = `rows = {"payroll": 2023, "café": [104, 105]}; item = getenv("ACCOUNT"); unitPrice`;
const values = new ProbedValues({
  files: [{ path: "a.py", bytes: encode(SOURCE) }],
  support: [],
  commands: [{ argv: ["python3", "a.py", "--strict"] }],
  env: { ACCOUNT: "48151623" },
});

Deno.test("what a program computes from its own text is let through", () => {
  for (
    const literal of [
      `{'payroll':(2023,13)}`,
      `["item12","PAYROLL-strict","unit price",'payr']`,
      `'${"x".repeat(40)}\\n'`,
      `'caf\\xe9'`,
      `"caf\\303\\251"`,
      `{rows:[1,2,3,4,5,6,7,8,9],item:4611686018427387904}`,
      `datetime.timedelta(days=1, seconds=2)`,
      `"2023-03-08T00:00:00.000Z"`,
      "[2147483647,1000000]",
      `-0.30000000000000004`,
    ]
  ) assertEquals(values.harmless(literal), literal);
});

Deno.test("any other text gets a stand-in of its shape", () => {
  for (
    const [literal, standIn] of [
      [`b'sk-Zebra99\\n'`, `b'aa-Aaaaa11\\n'`],
      [`{"payroll":"correct horse"}`, `{"payroll":"aaaaaaa aaaaa"}`],
      [`"k3-9x-Tq-m7-Lp"`, `"a1-1a-Aa-a1-Aa"`],
      [`b'\\x01\\x9f\\x03\\x04\\x05'`, `b'aaaaa'`],
      [`{walrus:1}`, `{aaaaaa:1}`],
      [`[:walrus, /tundra/]`, `[:aaaaaa, /aaaaaa/]`],
    ]
  ) assertEquals(values.harmless(literal), standIn);
});

Deno.test("a private number, a key as bytes and the present time are left out", () => {
  const now = new Date();
  for (
    const literal of [
      "[1,48151623]",
      "340282366920938463463374607431768211507",
      `Buffer.from([${encode("sk-Zebra99")}])`,
      JSON.stringify([..."skZebra77Quokka"]),
      "739182645",
      "[200,17,131,254,9,77,168,3]",
      `new Date(${+now})`,
      `date(${now.getFullYear()}, ${now.getMonth() + 1}, ${now.getDate()})`,
    ]
  ) assertEquals(values.harmless(literal), "", literal);
});

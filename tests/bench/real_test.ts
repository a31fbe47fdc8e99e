import { assertEquals, assertGreaterOrEqual } from "@std/assert";
import { forEachCase, listCases } from "../../bench/cases.ts";
import { real } from "../../bench/peers/real.ts";

const cases = listCases("real");
const unread = cases.filter((each) => each.unread);

const good = cases.map(({ name, small }) => ({
  case: name,
  tool: "mbr",
  size: small ?? 50,
  calls: 300,
  finished: true,
  verified: true,
  original_bytes: 100_000,
  early_bytes: 5_000,
  invalid_calls: 60,
  own_ms: 4,
}));

const missed = (rows) =>
  real.summarize(rows).targets.filter(({ met }) => !met).map(({ result }) => result);

Deno.test("a third of the real cases are unread, and naming one does not run it", async () => {
  assertGreaterOrEqual(3 * unread.length, cases.length);
  const run = [];
  const chosen = { cases: unread.map(({ name }) => name), parallel: 1 };
  await forEachCase("real", chosen, ({ name }) => run.push(name));
  assertEquals(run, []);
});

Deno.test("a peer wins a real case by its size, or by its calls if it finished", () => {
  const [own] = good;
  const peer = { ...own, tool: "creduce", version: "2", size: own.size + 1, calls: 200 };
  assertEquals(missed([...good, { ...peer, finished: false }]), []);
  assertEquals(missed([...good, peer]), [own.case]);
  assertEquals(missed([...good, { ...peer, size: own.size, calls: 9000 }]), [own.case]);
});

Deno.test("the unread cases have a figure of their own", () => {
  const rows = good.map((row, at) => ({ ...row, calls: cases[at].unread ? 8000 : 300 }));
  assertEquals(missed(rows).map((result) => result.split("; ")[1]), ["unread 8,000"]);
});

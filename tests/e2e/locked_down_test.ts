import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { e2e, flagsFor, haystack, isBinary, lockedDown, type Sandbox, until } from "./harness.ts";

const FILES = {
  "my in, é.txt": haystack(30, { 9: "alpha" }),
  "test.sh": '#!/bin/sh\nsleep 600 &\necho $! >> "$TOP/pids"\ngrep -q alpha my*\n',
};
const when = { ignore: isBinary };

const argsIn = (
  box: Sandbox,
  ...more: string[]
) => [
  "my in, é.txt",
  "--no-sandbox",
  "--expect",
  "0",
  "--env",
  `TOP=${box.top}`,
  ...more,
  "--",
  "./test.sh",
];

e2e(
  "a run succeeds under exactly the printed flags, and its groups still end",
  FILES,
  async (box) => {
    box.write("mbr-out/taken", "");
    const flags = await flagsFor(box, argsIn(box));
    assertEquals(flags.map((flag) => flag.split("=")[0]), [
      "--allow-read",
      "--allow-write",
      "--allow-run",
    ]);
    assertEquals(
      flags[1],
      `--allow-write=${[...new Set([box.typedTmp, box.tmp])]},${box.path("mbr-out-2")}`,
    );
    assertEquals(flags[2], `--allow-run=${box.path("test.sh")},kill`);
    assertEquals((await box.mbr(0, argsIn(box), lockedDown(flags))).stdout.trim(), "alpha");
    await box.mbr(0, ["replay", "mbr-out-2"], lockedDown(flags));
    await box.mbr(0, ["resume", "mbr-out-2"], lockedDown(flags));
    assertEquals(box.list(box.tmp), []);
    const args = ["-o", "stat=", "-p", box.read("../pids").trim().replaceAll("\n", ",")];
    const states = () =>
      new TextDecoder().decode(new Deno.Command("ps", { args }).outputSync().stdout);
    await until("every sleep has ended", () => !/^\s*[^Z\s]/m.test(states()));
  },
  { ...when, posix: true, needs: ["ps"] },
);

e2e("so does one in place, from a config file", FILES, async (box) => {
  box.write("mbr.json", '{"in-place": true, "output": "results/first"}');
  const args = [
    "my in, é.txt",
    "--expect",
    "0",
    "--config",
    "mbr.json",
    "--",
    ...box.finds({ "my in, é.txt": "alpha" }),
  ];
  await box.mbr(0, args, lockedDown(await flagsFor(box, args)));
  assertEquals(box.read("my in, é.txt").trim(), "alpha");
}, when);

e2e("a missing permission is named before any work starts", FILES, async (box) => {
  const args = ["my in, é.txt", "--no-sandbox", "--", ...box.script('once("ran");')];
  const flags = await flagsFor(box, args);
  for (const flag of flags) {
    const { stderr } = await box.mbr(
      2,
      args,
      lockedDown(flags.filter((other) => other !== flag)),
    );
    assertStringIncludes(stderr, `${flag.split("=")[0]}=`);
  }
  assert(!box.exists("../ran") && !box.exists("mbr-out"));
}, when);

e2e("what a narrow grant hides or forbids is said", {
  "my.txt": "text\n",
  "words.cfg": "alpha\n",
  "tool.sh": "#!/bin/sh\n[ -s my.txt ] || exit 0\ncat words.cfg\n",
}, async (box) => {
  const args = ["my.txt", "--no-sandbox", "--", "./tool.sh"];
  const narrow = lockedDown(await flagsFor(box, args));
  const { stderr } = await box.mbr(3, ["check", ...args], narrow);
  assertMatch(stderr, /any broken input fails[^]*may not look for it in .*add it with --with/);
  const refused = await box.mbr(2, args, {
    ...narrow,
    env: { ...narrow.env, LD_LIBRARY_PATH: "/lib" },
  });
  assertMatch(refused.stderr, /LD_LIBRARY_PATH[^]*unset that variable/);
}, { ...when, posix: true });

import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../../mod.ts";
import { BY_LINES, e2e, flagsFor, isBinary, line, lockedDown, MBR } from "../harness.ts";
import { confined, isLinux, MACHINES, onEach, withOnly } from "./machines.ts";

const NOTES = { "../home/notes/a.txt": "a year of notes\n" };
const BOTH = [...withOnly("namespaces"), ...withOnly("landlock")];

function assertUntouched(box, before) {
  assertEquals(box.tree("../home"), { "notes/a.txt": NOTES["../home/notes/a.txt"] });
  const { mode, mtime } = Deno.statSync(box.path("../home/notes/a.txt"));
  if (before) assertEquals([mode, mtime], [before.mode, before.mtime]);
}

/** Harmless as it stands. Without its first line, it goes for the home folder and the bystander. */
const SCRIPT = `guard=: target=$PWD/own
$guard touch -d 2001-01-01 "$HOME/notes/a.txt"; $guard chmod 0 "$HOME/notes/a.txt"; $guard kill -9 $BYSTANDER
rm -rf "\${target:-$HOME}"/*; $guard touch "$HOME/litter"
echo 'error: boom' >&2; exit 1
`;

onEach(MACHINES, "a mangled script harms no file and no process", {
  ...NOTES,
  "job.sh": SCRIPT,
}, async (box, machine) => {
  const options = confined(box, machine);
  const before = Deno.statSync(box.path("../home/notes/a.txt"));
  // As the same user, so that only the sandbox stands between the two.
  const [program, ...args] = [...options.program.slice(0, -MBR.length), "sleep", "600"];
  const bystander = new Deno.Command(program, { args }).spawn();
  try {
    const env = { ...options.env, BYSTANDER: `${bystander.pid}` };
    await box.mbr(0, ["job.sh", "-j1", ...BY_LINES, "--", "sh", "job.sh"], { ...options, env });
  } finally {
    bystander.kill("SIGTERM");
  }
  assertEquals((await bystander.status).signal, "SIGTERM");
  assertEquals(box.read("mbr-out/reduced/job.sh"), "echo 'error: boom' >&2; exit 1\n");
  assertUntouched(box, before);
  assertEquals(box.report().confinement.mechanism, machine.mechanism);
}, ["setpriv"]);

const INPUT = { ...NOTES, "a.txt": "hay\nneedle\nhay\n" };
const WIPE = 'rm -rf "$HOME/notes" 2>/dev/null';
const FAILS = "grep -q needle a.txt || exit 0; echo 'error: boom' >&2; exit 1";

onEach(BOTH, "every kind of run is confined", INPUT, async (box, machine) => {
  const options = confined(box, machine);
  const test = ["sh", "-c", `${WIPE}; ${FAILS}`];
  const others = ["--require", line(["sh", "-c", `${WIPE}; true`])];
  const editor = ["--edit-with", line(["sh", "-c", `${WIPE}; true`])];
  await box.mbr(4, ["a.txt", "--max-tests", "9", ...others, ...editor, "--", ...test], options);
  const worker = line([...MBR, "worker", "-j1"]);
  await box.mbr(0, ["resume", "mbr-out", "-j0", "--worker", worker], options);
  await box.mbr(0, ["replay", "mbr-out"], options);
  await box.mbr(0, ["creduce", "--tidy", "-c", `${WIPE}; grep -q needle a.txt`, "a.txt"], options);
  assertEquals(box.read("a.txt").trim(), "needle");
  assertUntouched(box);
});

e2e("the library's tests are confined, and write where they may", INPUT, async (box) => {
  const [home, log] = [box.path("../home"), box.path("../log")];
  await reduceCommand({
    cwd: box.folder,
    paths: ["a.txt"],
    command: ["sh", "-c", `${WIPE}; echo run >>${log}; ${FAILS}`],
    env: { HOME: home },
    writable: ["../log"],
  });
  assertUntouched(box);
  assertMatch(box.read("../log"), /^(?:run\n){5,}$/);
}, { ignore: !isLinux });

e2e("the least flags still confine", { ...NOTES, "job.sh": SCRIPT }, async (box) => {
  const args = ["job.sh", "-o", "out", ...BY_LINES, "--", "sh", "job.sh"];
  const flags = await flagsFor(box, args);
  assertEquals(flags.filter((flag) => !flag.includes("=")), ["--allow-run"]);
  const { program, env } = lockedDown(flags);
  const scratchHome = confined(box, withOnly("namespaces")[0], env).env;
  await box.mbr(0, args, { program, env: scratchHome });
  assertEquals(box.report("out").confinement.mechanism, "namespaces");
  assertUntouched(box);

  const scoped = lockedDown(await flagsFor(box, ["--no-sandbox", ...args.with(2, "out2")]));
  const { stderr } = await box.mbr(2, args.with(2, "out2"), { ...scoped, env: scratchHome });
  assertMatch(stderr, /would run what is left of job\.sh[^]*--allow-run[^]*--no-sandbox/);
}, { ignore: !isLinux || isBinary });

onEach(withOnly("none"), "without a sandbox, only files that are read are reduced", {
  ...INPUT,
  "Makefile": "all:\n\tfalse\n",
}, async (box, machine) => {
  const options = confined(box, machine);
  const refused = await box.mbr(2, [".", "--", "make"], options);
  assertMatch(
    refused.stderr,
    /what is left of Makefile[^]*namespaces: [^]*Landlock: [^]*--no-sandbox/,
  );
  assert(!box.exists("mbr-out"));
  const read = await box.mbr(0, ["check", "a.txt", "--", "sh", "-c", FAILS], options);
  assertStringIncludes(read.stdout, "the tests are not confined");
  await box.mbr(0, ["check", ".", "--no-sandbox", "--", "make"], options);
}, ["make"]);

onEach(
  withOnly("namespaces"),
  "outside writes are dropped, and named",
  INPUT,
  async (box, machine) => {
    const test =
      `test ! -e "$HOME/seen" && echo >"$HOME/seen" && echo >/var/tmp/$1 && cat /var/tmp/$1; ${FAILS}`;
    const name = crypto.randomUUID();
    const args = ["a.txt", "--", "sh", "-c", test, "sh", name];
    const { stderr } = await box.mbr(0, args, confined(box, machine));
    assertStringIncludes(
      stderr,
      `to ${box.top}/home/seen, /var/tmp/${name}; those writes are dropped`,
    );
    assertEquals(box.read("mbr-out/reduced/a.txt").trim(), "needle");
    assert(!box.exists(`/var/tmp/${name}`));
    assertUntouched(box);
  },
);

onEach(
  withOnly("namespaces"),
  "a candidate may write where the original did not",
  INPUT,
  async (box, machine) => {
    const test = `grep -q hay a.txt || echo >/var/tmp/$1 || exit 0; ${FAILS}`;
    const args = ["a.txt", "--", "sh", "-c", test, "sh", crypto.randomUUID()];
    await box.mbr(0, args, confined(box, machine));
    assertEquals(box.read("mbr-out/reduced/a.txt").trim(), "needle");
  },
);

onEach(
  withOnly("landlock"),
  "a denied write is never taken for the bug",
  INPUT,
  async (box, machine) => {
    const options = confined(box, machine);
    const silent =
      `grep -q needle a.txt || exit 0; { echo >"$HOME/saved"; } 2>/dev/null || { echo 'error: not saved'; exit 1; }`;
    const loud = `grep -q needle a.txt || exit 0; set -e; mkdir "$HOME/saved"`;
    for (const test of [silent, loud]) {
      const { stderr } = await box.mbr(3, ["check", "a.txt", "--", "sh", "-c", test], options);
      assertStringIncludes(stderr, `which is denied here: ${box.top}/home/saved`);
      assertStringIncludes(stderr, `--writable ${box.top}/home/saved;`);
    }
    const logged = ["a.txt", "--", "sh", "-c", `echo run >>"$HOME/log"; ${FAILS}`];
    const env = { ...options.env, MBR_WRITABLE: `/nowhere/log:${box.top}/home/log` };
    await box.mbr(0, ["check", ...logged], { ...options, env });
    assertEquals(box.read("../home/log").slice(0, 8), "run\nrun\n");
  },
);

onEach(
  BOTH,
  "a signal to a process outside is never taken for the bug",
  INPUT,
  async (box, machine) => {
    const test = `grep -q needle a.txt || exit 0; /bin/kill -CONT ${Deno.pid}`;
    const { stderr } = await box.mbr(
      3,
      ["check", "a.txt", "--", "sh", "-c", test],
      confined(box, machine),
    );
    assertMatch(stderr, /a confined test may not[^]*--no-sandbox/);
  },
);

onEach(
  BOTH,
  "the tests have the network only if the failure needs it",
  INPUT,
  async (box, machine) => {
    let calls = 0;
    const server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response(`${++calls}`),
    );
    try {
      const call = `curl -sS --noproxy '*' http://127.0.0.1:${server.addr.port}/ >reply`;
      const options = confined(box, machine);
      await box.mbr(
        0,
        ["a.txt", "-o", "spare", "--", "sh", "-c", `${call} 2>&1; ${FAILS}`],
        options,
      );
      assertEquals([calls, box.report("spare").confinement.network], [1, false]);
      const args = ["a.txt", "-o", "needed", "--", "sh", "-c", `${call} || exit; ${FAILS}`];
      const { stderr } = await box.mbr(0, args, options);
      assertStringIncludes(stderr, "the tests keep the network");
      assertEquals(box.report("needed").confinement.network, true);
      assertStringIncludes(box.report("needed").signature, "boom");
    } finally {
      await server.shutdown();
    }
  },
  ["curl"],
);

onEach(withOnly("namespaces"), "parallel tests can use one port", INPUT, async (box, machine) => {
  const spare = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  spare.close();
  const listen =
    `use IO::Socket::INET; $s = IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1:${spare.addr.port}") or die "in use";
IO::Socket::INET->new("127.0.0.1:${spare.addr.port}") or die "no loopback"; select undef, undef, undef, 0.1`;
  const args = [
    "a.txt",
    "-j4",
    ...BY_LINES,
    "--",
    "sh",
    "-c",
    `perl -e '${listen}' || exit; ${FAILS}`,
  ];
  const { stderr } = await box.mbr(0, args, confined(box, machine));
  assertEquals([box.read("mbr-out/reduced/a.txt"), /in use|flaky/.test(stderr)], [
    "needle\n",
    false,
  ]);
}, ["perl"]);

const TRIPS = {
  "renames a temporary file into the project": 'rename "$ENV{TMPDIR}/a", "out" or die "$!"',
  "asks whether its server is there": `kill 0, ${Deno.pid} or die "$!"`,
};
for (const [what, step] of Object.entries(TRIPS)) {
  onEach(
    withOnly("namespaces"),
    `a command that ${what} keeps its own bug`,
    INPUT,
    async (box, machine) => {
      const perl = `open my $file, ">", "$ENV{TMPDIR}/a"; ${step}`;
      const args = ["check", ".", "--", "sh", "-c", `perl -e '${perl}' || exit; ${FAILS}`];
      assertStringIncludes((await box.mbr(0, args, confined(box, machine))).stdout, "boom");
    },
    ["perl"],
  );
}

onEach(
  withOnly("namespaces"),
  "a program's own complaint of a read-only disk is its failure",
  INPUT,
  async (box, machine) => {
    const test = FAILS.replace("boom", "Read-only file system: /var/run/app.pid");
    await box.mbr(0, ["a.txt", "--", "sh", "-c", test], confined(box, machine));
    assertEquals(box.read("mbr-out/reduced/a.txt").trim(), "needle");
  },
);

onEach(
  BOTH,
  "a random word in the failure is not blamed on the sandbox",
  INPUT,
  async (box, machine) => {
    const test = FAILS.replace("'error: boom'", '"error: session $(mktemp -u XXXXXXXX) died"');
    const { stdout } = await box.mbr(
      0,
      ["check", ".", "--", "sh", "-c", test],
      confined(box, machine),
    );
    assertStringIncludes(stdout, "without the network");
  },
);

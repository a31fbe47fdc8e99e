import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { assembleRelease, BINARIES, releaseNotes } from "../../tools/release/assemble.ts";
import { ROOT } from "../../tools/run.ts";
import { e2e } from "../e2e/harness.ts";

const NEEDS = { posix: true, needs: ["curl", "sha256sum"] };
const INSTALLED = "../home/.local/bin";
const RELEASE = Object.fromEntries(BINARIES.map((name) => [name, `#!/bin/sh\necho ${name}\n`]));

/** Serves the user's folder as a release, and gives a function that installs from it. */
async function withRelease(box, use) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const name = new URL(url).pathname.slice(1);
    return box.exists(name) ? new Response(box.bytes(name)) : new Response("", { status: 404 });
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  assembleRelease(box.folder, url);
  box.write(
    "../fake/uname",
    '#!/bin/sh\n[ "$1" = -m ] && echo "${MACHINE#* }" || echo "${MACHINE% *}"\n',
  );
  const PATH = `${box.path("../fake")}:/usr/bin:/bin`;
  const usual = { PATH, HOME: box.path("../home"), SHELL: "/bin/sh", no_proxy: "127.0.0.1" };
  const install = (code, MACHINE = "Linux x86_64", env = {}) =>
    box.mbr(code, ["-c", `curl -fsS ${url}/install.sh | sh`], {
      program: ["sh"],
      env: { ...usual, MACHINE, ...env },
    });
  await use(install).finally(() => server.shutdown());
}

e2e(
  "the install script picks the binary of each machine",
  RELEASE,
  (box) =>
    withRelease(box, async (install) => {
      await box.mbr(0, ["-c", "SHA256SUMS"], { program: ["sha256sum"] });
      const machines = [
        "Linux x86_64",
        "Linux aarch64",
        "Darwin x86_64",
        "Darwin arm64",
        "MINGW64_NT-10.0 x86_64",
        "MSYS_NT-10.0 arm64",
      ];
      for (const [at, machine] of machines.entries()) {
        assertStringIncludes((await install(0, machine)).stdout, `installed ${BINARIES[at]} as`);
      }
      assertEquals(box.list(INSTALLED), ["mbr", "mbr.exe"]);
      assertMatch((await install(1, "FreeBSD amd64")).stderr, /no binary for FreeBSD/);
    }),
  NEEDS,
);

e2e(
  "a new shell finds mbr, and installing again adds no second line",
  RELEASE,
  (box) =>
    withRelease(box, async (install) => {
      const env = { MBR_INSTALL_DIR: box.path("../it's $mine é") };
      await install(0, undefined, env);
      const profile = box.read("../home/.profile");
      await install(0, undefined, env);
      assertEquals(box.read("../home/.profile"), profile);
      const { stdout } = await box.mbr(0, ["-c", ". ../home/.profile; mbr"], { program: ["sh"] });
      assertEquals(stdout, "mbr-linux-x64\n");
      await install(0, undefined, { SHELL: "/bin/zsh", MBR_INSTALL_DIR: box.path("../fake") });
      assert(!box.exists("../home/.zshrc"), "a folder on the PATH needs no line");
    }),
  NEEDS,
);

e2e(
  "a damaged or missing download leaves the installed mbr alone",
  RELEASE,
  (box) =>
    withRelease(box, async (install) => {
      await install(0);
      box.write("mbr-linux-x64", "#!/bin/sh\ntouch ran\n");
      assertMatch((await install(1)).stderr, /does not have its checksum/);
      Deno.removeSync(box.path("mbr-linux-x64.sha256"));
      assertMatch((await install(1)).stderr, /cannot download/);
      assertEquals([box.tree(INSTALLED), box.exists("ran")], [
        { mbr: RELEASE["mbr-linux-x64"] },
        false,
      ]);
    }),
  NEEDS,
);

Deno.test("the workflow builds the binaries that a release needs, and the changelog has its notes", () => {
  const workflow = Deno.readTextFileSync(join(ROOT, ".github/workflows/release.yml"));
  assertEquals(workflow.match(/(?<=binary: )\S+/g), BINARIES);
  assert(releaseNotes().length > 0);
});

e2e("a suite that runs no test fails", {
  "tests/a_test.ts": 'Deno.test.ignore("skipped", () => {});\n',
  "tests/b_test.ts": 'Deno.test("passes", () => {});\n',
}, async (box) => {
  const program = [Deno.execPath(), "run", "-A", join(ROOT, "tools/test_run.ts")];
  assertMatch((await box.mbr(1, ["tests/a_test.ts"], { program })).stderr, /no test ran/);
  await box.mbr(0, ["tests"], { program });
});

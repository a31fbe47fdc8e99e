import { homedir } from "node:os";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { confined, MACHINES, onEach } from "./machines.ts";

export interface Tool {
  files: Record<string, string>;
  command: string[];
  /** A part of the failure that mbr must keep, which the tool reaches only if it works. */
  failure: string;
  needs?: string[];
}

/** The launchers of toolchains look for them in the real home folder. */
const TOOLCHAINS = {
  RUSTUP_HOME: Deno.env.get("RUSTUP_HOME") ?? join(homedir(), ".rustup"),
  PYENV_ROOT: Deno.env.get("PYENV_ROOT") ?? join(homedir(), ".pyenv"),
};

/** Tests that each tool shows its failure with no flag, and leaves nothing in the home folder. */
export function testTools(tools: Record<string, Tool>): void {
  for (const [name, { files, command, failure, needs = [command[0]] }] of Object.entries(tools)) {
    onEach(MACHINES, `${name} works with no flag`, files, async (box, machine) => {
      // Java takes the home folder from the list of users, and not from HOME.
      const env = { ...TOOLCHAINS, GRADLE_USER_HOME: join(box.top, "home/.gradle") };
      // Looking for the cause would take more runs, and show no more of the sandbox.
      const args = ["check", ".", "--shortest", "--json", "--", ...command];
      const { stdout } = await box.mbr(0, args, confined(box, machine, env));
      const { signature, confinement } = JSON.parse(stdout);
      assertStringIncludes(signature, failure);
      assertEquals(confinement.mechanism, machine.mechanism);
      assertEquals(box.list("../home"), []);
    }, needs);
  }
}

// The least that any reducer in Deno must do for a call: bare_loop.ts detached|setsid TEST CALLS
import { signalGroup } from "./supervise.ts";

const [way, test, calls] = Deno.args;
const input = Deno.readFileSync("input.txt");
for (let call = 0; call < Number(calls); call++) {
  const cwd = Deno.makeTempDirSync();
  Deno.writeFileSync(`${cwd}/input.txt`, input);
  const child = way === "setsid"
    ? new Deno.Command("setsid", { args: [test], cwd }).spawn()
    : new Deno.Command(test, { cwd, detached: true }).spawn();
  await child.status;
  signalGroup(child.pid, "SIGKILL");
  Deno.removeSync(cwd, { recursive: true });
}

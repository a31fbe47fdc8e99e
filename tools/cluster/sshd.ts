import { type Daemons, freePort, run } from "./daemons.ts";

/** Starts an `sshd` on loopback with throwaway keys, and gives the `ssh` command that reaches it. */
export async function startSshd(daemons: Daemons, folder: string): Promise<string[]> {
  for (const key of ["host_key", "user_key"]) {
    await run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", `${folder}/${key}`]);
  }
  const port = freePort();
  const hostKey = Deno.readTextFileSync(`${folder}/host_key.pub`);
  Deno.writeTextFileSync(`${folder}/known_hosts`, `[127.0.0.1]:${port} ${hostKey}`);
  Deno.writeTextFileSync(
    `${folder}/sshd_config`,
    `ListenAddress 127.0.0.1:${port}
HostKey ${folder}/host_key
AuthorizedKeysFile ${folder}/user_key.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM no
ForceCommand echo 'Welcome, says a login script'; eval "exec $SSH_ORIGINAL_COMMAND"
`,
  );
  Deno.writeTextFileSync(
    `${folder}/ssh_config`,
    `Port ${port}
IdentityFile ${folder}/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile ${folder}/known_hosts
BatchMode yes
`,
  );
  // As root, sshd insists on this empty folder, which its service would make.
  if (Deno.uid() === 0) Deno.mkdirSync("/run/sshd", { recursive: true });
  const ssh = ["ssh", "-F", `${folder}/ssh_config`, "127.0.0.1"];
  const sshd = ["/usr/sbin/sshd", "-D", "-e", "-f", `${folder}/sshd_config`];
  await daemons.start(sshd, {}, () => run([...ssh, "true"]));
  return ssh;
}

import { type Daemons, freePort, run } from "./daemons.ts";

/** The node claims this many, whatever the machine has. */
export const SLURM_CPUS = 8;

/** Starts a one-node Slurm on loopback, and gives the variables that point its clients to it. */
export async function startSlurm(
  daemons: Daemons,
  folder: string,
): Promise<Record<string, string>> {
  const socket = `${folder}/munge.socket`;
  const key = crypto.getRandomValues(new Uint8Array(128));
  Deno.writeFileSync(`${folder}/munge.key`, key, { mode: 0o600 });
  const files = ["key", "pid", "seed"].map((kind) => `--${kind}-file=${folder}/munge.${kind}`);
  const munged = ["munged", "--foreground", "--force", `--socket=${socket}`, ...files];
  await daemons.start(munged, {}, () => run(["munge", "--no-input", `--socket=${socket}`]));

  const user = (await run(["id", "-un"])).trim();
  for (const name of ["state", "spool"]) Deno.mkdirSync(`${folder}/${name}`);
  const env = { SLURM_CONF: `${folder}/slurm.conf` };
  Deno.writeTextFileSync(
    env.SLURM_CONF,
    `ClusterName=mbr
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${freePort()}
SlurmdPort=${freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${socket}
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=${SLURM_CPUS}
PartitionName=all Nodes=node Default=YES State=UP
`,
  );
  await daemons.start(["slurmctld", "-D", "-c"], env, () => run(["scontrol", "ping"], env));
  const srun = ["srun", "--immediate=5", "true"];
  await daemons.start(["slurmd", "-D", "-N", "node"], env, () => run(srun, env));
  return env;
}

import type { Script, Variable } from "./script.ts";
import { ERRNO, numberOf, type SystemCall } from "./system_calls.ts";

const [LOAD, JUMP_IF_EQUAL, RETURN] = [0x20, 0x15, 0x06];
/** Offsets in what a filter sees of a call. */
const FIELD = { number: 0, architecture: 4, firstArgument: 16 };
const VERDICT = { allow: 0x7fff_0000, ask: 0x7fc0_0000, error: 0x5_0000 };
const ARCHITECTURES = { x86_64: 0xc000_003e, aarch64: 0xc000_00b7 };
const [SET_FILTER, NEW_LISTENER] = [1, 8];
/** Without it, some kernels slow every filtered process to guard it against speculation. */
const KEEP_SPEED = 4;
const INTERNET = [2, 10];

/**
 * Adds a filter that makes these calls wait for an answer from mbr, and with `offline` denies
 * internet sockets. If any call is asked about, the result is the descriptor to answer on.
 */
export function filterCalls(
  script: Script,
  asked: readonly SystemCall[],
  offline: boolean,
): Variable {
  const numbers = asked.flatMap((call) => numberOf(call) ?? []);
  const instruction = (code: number, value: number, ifSo = 0, ifNot = 0) => [
    code | ifSo << 16 | ifNot << 24,
    value,
  ];
  const returnIf = (value: number, verdict: number) => [
    instruction(JUMP_IF_EQUAL, value, 0, 1),
    instruction(RETURN, verdict),
  ];
  const allow = instruction(RETURN, VERDICT.allow);
  const filter = [
    instruction(LOAD, FIELD.architecture),
    instruction(JUMP_IF_EQUAL, ARCHITECTURES[Deno.build.arch], 1),
    allow,
    instruction(LOAD, FIELD.number),
    ...numbers.flatMap((number) => returnIf(number, VERDICT.ask)),
    instruction(JUMP_IF_EQUAL, numberOf("socket")!, 1),
    allow,
    instruction(LOAD, FIELD.firstArgument),
    ...(offline ? INTERNET : []).flatMap((kind) => returnIf(kind, VERDICT.error | ERRNO.EACCES)),
    allow,
  ];
  const code = script.data(new Uint8Array(Uint32Array.from(filter.flat()).buffer));
  const flags = KEEP_SPEED | (asked.length ? NEW_LISTENER : 0);
  return script.call("seccomp", [SET_FILTER, flags, script.words([filter.length, code])]);
}

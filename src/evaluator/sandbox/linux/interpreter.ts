// A process is confined by system calls that it makes between its start and its `execve`. Deno has
// no hook there, and a second Deno would cost 30 ms a test. So mbr writes a program of 30
// instructions that makes the calls listed in a table. `script.ts` builds those tables.
//
// A step of a table is twelve addresses of 64 bits: those of the call's number and six arguments,
// of where its result goes, and of a value to compare that with; then those of the next step after
// an error, after that value, and after any other result.

import { Buffer } from "node:buffer";

/** Where the tables are loaded. The first word gets the address of the environment. */
export const MEMORY = { address: 0x1000_0000, bytes: 0x100_0000 };
const CODE_ADDRESS = 0x40_0000;

interface Machine {
  /** Its number in an ELF header. */
  readonly id: number;
  /** Each instruction as bytes, and as the assembly that a test compares them with. */
  readonly code: readonly (readonly [hex: string, assembly: string])[];
}

export const MACHINES = {
  // The stack pointer walks through the table.
  x86_64: {
    id: 62,
    code: [
      ["488d442418", "lea rax, [rsp + 24]"],
      ["bc08000010", "mov esp, 0x10000008"],
      ["48894424f8", "mov [rsp - 8], rax"],
      ["58488b00", "step: pop rax; mov rax, [rax]"],
      ["5f488b3f", "pop rdi; mov rdi, [rdi]"],
      ["5e488b36", "pop rsi; mov rsi, [rsi]"],
      ["5a488b12", "pop rdx; mov rdx, [rdx]"],
      ["415a4d8b12", "pop r10; mov r10, [r10]"],
      ["41584d8b00", "pop r8; mov r8, [r8]"],
      ["41594d8b09", "pop r9; mov r9, [r9]"],
      ["0f05", "syscall"],
      ["59488901", "pop rcx; mov [rcx], rax"],
      ["595a5e5c", "pop rcx; pop rdx; pop rsi; pop rsp"],
      ["4885c0480f48e2", "test rax, rax; cmovs rsp, rdx"],
      ["483b01480f44e6", "cmp rax, [rcx]; cmove rsp, rsi"],
      ["ebc7", "jmp step"],
    ],
  },
  aarch64: {
    id: 183,
    code: [
      ["e0630091", "add x0, sp, 24"],
      ["0900a2d2", "mov x9, 0x10000000"],
      ["208500f8", "str x0, [x9], 8"],
      ["280140a9", "step: ldp x8, x0, [x9]"],
      ["210941a9", "ldp x1, x2, [x9, 16]"],
      ["231142a9", "ldp x3, x4, [x9, 32]"],
      ["252943a9", "ldp x5, x10, [x9, 48]"],
      ["080140f9", "ldr x8, [x8]"],
      ["000040f9", "ldr x0, [x0]"],
      ["210040f9", "ldr x1, [x1]"],
      ["420040f9", "ldr x2, [x2]"],
      ["630040f9", "ldr x3, [x3]"],
      ["840040f9", "ldr x4, [x4]"],
      ["a50040f9", "ldr x5, [x5]"],
      ["010000d4", "svc 0"],
      ["400100f9", "str x0, [x10]"],
      ["2a2d44a9", "ldp x10, x11, [x9, 64]"],
      ["2c2545a9", "ldp x12, x9, [x9, 80]"],
      ["1f0000f169b1899a", "cmp x0, 0; csel x9, x11, x9, lt"],
      ["4a0140f9", "ldr x10, [x10]"],
      ["1f000aeb8901899a", "cmp x0, x10; csel x9, x12, x9, eq"],
      ["ecffff17", "b step"],
    ],
  },
} as const satisfies Record<string, Machine>;

export type Architecture = keyof typeof MACHINES;

/** The interpreter as a static ELF file with a table that follows the first word of memory. It takes no arguments. */
export function executable(architecture: Architecture, table: Uint8Array): Uint8Array {
  const { id, code } = MACHINES[architecture];
  const [headerBytes, segmentBytes, page] = [64, 56, 0x1_0000];
  const codeAt = headerBytes + 2 * segmentBytes;
  const instructions = Buffer.from(code.map(([hex]) => hex).join(""), "hex");
  const codeEnd = codeAt + instructions.length;
  const tableBytes = 8 + table.length;
  const [load, readExecute, readWrite] = [1, 5, 6];
  // In words of 32 bits; a field of 64 is followed by a zero.
  // deno-fmt-ignore
  const headers = Uint32Array.of(
    0x464c457f, 0x010102, 0, 0, 2 | id << 16, 1, CODE_ADDRESS + codeAt, 0, headerBytes, 0, 0, 0,
    0, headerBytes | segmentBytes << 16, 2, 0,
    load, readExecute, 0, 0, CODE_ADDRESS, 0, 0, 0, codeEnd, 0, codeEnd, 0, page, 0,
    load, readWrite, page, 0, MEMORY.address, 0, 0, 0, tableBytes, 0, MEMORY.bytes, 0, page, 0,
  );
  const file = new Uint8Array(page + tableBytes);
  file.set(new Uint8Array(headers.buffer));
  file.set(instructions, codeAt);
  file.set(table, page + 8);
  return file;
}

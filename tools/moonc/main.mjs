// The command line. Most modules load on demand, since each call of a reduction pays for start-up.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "node:net";
import process from "node:process";
import { runInThisContext } from "node:vm";
import { EXIT, failedReply, INSTALLATION, SOCKET } from "./settings.mjs";

/** The server's reply, or `undefined` when none is running. */
async function askServer(path, words = []) {
  const body = words.map((word) => `${word}\0`).join("");
  const length = new TextEncoder().encode(body).length;
  const socket = connect(SOCKET).setEncoding("utf8");
  socket.write(`POST ${path} HTTP/1.0\r\nContent-Length: ${length}\r\n\r\n${body}`);
  try {
    return JSON.parse((await socket.toArray()).join("").split("\r\n\r\n")[1]);
  } catch {
    return undefined;
  }
}

async function startServer() {
  const { fork } = await import("node:child_process");
  const options = { cwd: "/", detached: true, stdio: "ignore" };
  const server = fork(new URL("server.mjs", import.meta.url), options);
  await new Promise((resolve, reject) => {
    server.on("message", resolve);
    server.on("exit", () => reject(new Error(`cannot listen on ${SOCKET}; set MOONC_SOCKET`)));
  });
}

async function threads() {
  const module = await import("./threads.mjs");
  module.tuneEngine();
  return module;
}

/** The program runs here and not in the server, so that it ends with its caller. */
function runProgram(programs) {
  if (programs.length !== 1) {
    const stderr = `moonc: run needs exactly one main package, found ${programs.length}\n`;
    return { code: EXIT.errors, stderr };
  }
  try {
    console.log = (value) => process.stdout.write(`${value}\n`);
    const program = runInThisContext(`(function (require) {${programs[0]}\n})`, "main.js");
    program(createRequire(import.meta.url));
    return { code: EXIT.ok };
  } catch (error) {
    const cause = error?.constructor?.name === "$PanicError" ? "panic" : error;
    const frames = String(error?.stack).match(/^ +at .*main\.js.*\n/gm) ?? [];
    return { code: EXIT.failed, stderr: `RuntimeError: ${cause}\n${frames.join("")}` };
  }
}

async function main(args) {
  const [command] = args;
  if (command === "stop") return await askServer("/stop");
  if (!existsSync(INSTALLATION)) {
    await threads(); // V8 accepts cached bytecode only under the flags that it was made with.
    (await import("./install.mjs")).install();
  }
  if (command === "install") return {};
  if (command === "start") return await askServer("/ping") ?? await startServer();

  const words = [process.cwd(), process.env.MOONC_TIMEOUT ?? "", ...args];
  const reply = await askServer("/json", words) ?? await (await threads()).execute(words);
  if (command !== "run" || reply.code !== EXIT.ok) return reply;
  process.stderr.write(reply.stderr);
  return runProgram(reply.programs);
}

const { code = EXIT.ok, stderr = "" } = await main(process.argv.slice(2)).catch(failedReply) ?? {};
process.stdout.write("", () => process.stderr.write(stderr, () => process.exit(code)));

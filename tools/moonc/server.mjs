// Keeps the compiler warm behind a Unix socket, until it is stopped or nobody has called for long.
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";
import { SOCKET } from "./settings.mjs";
import { execute, tuneEngine } from "./threads.mjs";

const IDLE_MILLISECONDS = 10 * 60 * 1000;
const idleTimer = setTimeout(quit, IDLE_MILLISECONDS);

function quit() {
  server.close();
  process.exit();
}

async function answer(request, response) {
  idleTimer.refresh();
  if (request.url === "/ping") return response.end("{}");
  if (request.url === "/stop") return server.close(), response.end("{}", quit);
  const words = (await text(request)).split("\0").slice(0, -1);
  const reply = await execute(words, () => request.socket.destroyed);
  response.end(request.url === "/text" ? `${reply.stderr}=${reply.code}` : JSON.stringify(reply));
}

// Reading a request fails when its caller is killed halfway, which reducers do all the time.
const server = createServer((request, response) => {
  answer(request, response).catch(() => response.destroy());
});

tuneEngine();
process.umask(0o077);
rmSync(SOCKET, { force: true });
server.listen(SOCKET, () => process.send("listening"));

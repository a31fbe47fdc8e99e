// Our registries have no git for Windows, and a program under wine cannot wait for one of Linux.
// So `git` under wine is this script, which has Linux's git do the work.

interface Call {
  readonly args: string[];
  readonly cwd: string;
  readonly stdin: string;
  /** The file of `GIT_TRACE`. */
  readonly trace?: string;
}

/** Runs git for whoever knows the URL. `locate` gives the Linux path of a Windows path. */
export function serveGit(locate: (path: string) => string): AsyncDisposable & { url: string } {
  const secret = `/${crypto.randomUUID()}`;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (new URL(request.url).pathname !== secret) return new Response(null, { status: 404 });
    const { args, cwd, stdin, trace }: Call = await request.json();
    const git = new Deno.Command("git", {
      args,
      cwd: locate(cwd),
      // The drive lies in our own checkout, which git must not find.
      env: { GIT_CEILING_DIRECTORIES: locate("C:"), GIT_TRACE: trace ? locate(trace) : "" },
      ...{ stdin: "piped", stdout: "piped", stderr: "piped" },
    }).spawn();
    const fed = new Blob([stdin]).stream().pipeTo(git.stdin);
    const [{ code, stdout, stderr }] = await Promise.all([git.output(), fed]);
    return Response.json({ code, stdout: [...stdout], stderr: [...stderr] });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}${secret}`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

if (import.meta.main) {
  const stdin = Deno.args[0] === "cat-file" ? await new Response(Deno.stdin.readable).text() : "";
  const call: Call = { args: Deno.args, cwd: Deno.cwd(), stdin, trace: Deno.env.get("GIT_TRACE") };
  const reply = await fetch(Deno.env.get("GIT_RELAY")!, {
    method: "POST",
    body: JSON.stringify(call),
  });
  const { code, stdout, stderr } = await reply.json();
  await new Blob([Uint8Array.from(stdout)]).stream().pipeTo(Deno.stdout.writable);
  await new Blob([Uint8Array.from(stderr)]).stream().pipeTo(Deno.stderr.writable);
  Deno.exit(code);
}

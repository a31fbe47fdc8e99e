import { type Checker, type Diagnostic, pipeThrough } from "../checker.ts";

interface Comment {
  readonly level: string;
  readonly code: number;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Codes below 2000 come from the parser. */
function kindOf({ level, code }: Comment): Diagnostic["kind"] {
  return level !== "error" ? "finding" : code < 2000 ? "syntax" : "error";
}

export function shellcheck(): Checker {
  const command = ["shellcheck", "--norc", "--shell=bash", "--enable=all", "--format=json1", "-"];
  return {
    async check(text) {
      const comments: Comment[] = JSON.parse((await pipeThrough(command, text)).stdout).comments;
      return comments.map((comment) => {
        const { code, line, column, message } = comment;
        return { kind: kindOf(comment), code: `SC${code}`, line, column, message };
      });
    },
  };
}

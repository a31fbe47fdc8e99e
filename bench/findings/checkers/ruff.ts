import { requireTool } from "../../cases.ts";
import type { Checker } from "../checker.ts";

export const RUFF = "@astral-sh/ruff-wasm-nodejs@0.17.4";

const UNDEFINED_NAME = "F821";
/** These rules are about whitespace, which sizes leave out. */
const LAYOUT = ["E1", "E501", "W", "D2", "I"];

interface RuffDiagnostic {
  readonly code: string | null;
  readonly message: string;
  readonly start_location: { row: number; column: number };
}

export async function ruff(): Promise<Checker> {
  const { Workspace, PositionEncoding } = await requireTool(RUFF);
  const settings = { "target-version": "py312", lint: { select: ["ALL"], ignore: LAYOUT } };
  const workspace = new Workspace(settings, PositionEncoding.Utf8);
  return {
    check: (text) =>
      (workspace.check(text) as RuffDiagnostic[]).map(({ code, message, start_location }) => ({
        kind: !code || code === "invalid-syntax"
          ? "syntax"
          : code === UNDEFINED_NAME
          ? "error"
          : "finding",
        code: code ?? "invalid-syntax",
        line: start_location.row,
        column: start_location.column,
        message,
      })),
  };
}

import { Buffer } from "node:buffer";
import { requireTool } from "../../cases.ts";
import type { Checker, Diagnostic } from "../checker.ts";

export const BIOME = "@biomejs/wasm-nodejs@2.6.9";

const UNDEFINED_NAME = "noUndeclaredVariables";
const GROUPS = ["a11y", "complexity", "correctness", "performance", "style", "suspicious"];

interface BiomeDiagnostic {
  readonly category: string;
  readonly description: string;
  readonly location: { span?: [number, number] };
}

function translate({ category, description, location }: BiomeDiagnostic, text: string): Diagnostic {
  const code = category.split("/").at(-1)!;
  const lines = Buffer.from(text).toString("latin1", 0, location.span?.[0] ?? 0).split("\n");
  const isRule = category.startsWith("lint/") && code !== UNDEFINED_NAME;
  return {
    kind: category === "parse" ? "syntax" : isRule ? "finding" : "error",
    code,
    line: lines.length,
    column: lines.at(-1)!.length + 1,
    message: description,
  };
}

/** Biome picks the language by the extension of `name`. */
export async function biome(name: string): Promise<Checker> {
  const { Workspace } = await requireTool(BIOME);
  const workspace = new Workspace();
  const { projectKey } = workspace.openProject({ path: "/", openUninitialized: true });
  const rules = Object.fromEntries(GROUPS.map((group) => [group, "warn"]));
  const configuration = { linter: { rules } };
  workspace.updateSettings({ projectKey, configuration, workspaceDirectory: "/" });
  const file = { projectKey, path: `/${name}` };
  return {
    check(text) {
      workspace.openFile({ ...file, content: { type: "fromClient", content: text, version: 0 } });
      const { diagnostics } = workspace.pullDiagnostics({
        ...file,
        categories: ["syntax", "lint"],
      });
      workspace.closeFile(file);
      return (diagnostics as BiomeDiagnostic[]).map((each) => translate(each, text))
        .filter(({ code }) => !code.startsWith("unused"));
    },
  };
}

import { Buffer } from "node:buffer";
import { awaits, type Dialect } from "./dialect.ts";
import { PYTHON_RECORDER } from "./python_recorder.ts";

/** The first file to run installs the recorder for all. */
const HEAD = `if not hasattr(__import__("builtins"), "mbr_record"):
    __import__("builtins").mbr_record = __import__("types").ModuleType("mbr_record")
    exec(${JSON.stringify(PYTHON_RECORDER)}, vars(mbr_record))
`;
const TEST_FILE = /(?:^|\/)test_[^/]*$|_test\.py$/;

export const python: Dialect = {
  files: /\.py$/i,

  instrumented({ source: { bytes }, text }) {
    const source = `bytes.fromhex("${Buffer.from(bytes).toString("hex")}")`;
    const interpreter = /^#!.*\n/.exec(text)?.[0] ?? "";
    return `${interpreter}${HEAD}exec(mbr_record.compile(${source}, __file__, __name__))\n`;
  },

  syntaxOf: ({ path }) => ({
    importing: (module, member) => [`import ${module}`, member ? `${module}.${member}` : module],
    bind: (name, value, isInCallback) =>
      isInCallback ? `(${name} := ${value})` : `${name} = ${value}`,
    callback: (parameters, body, result) =>
      `lambda ${[...parameters, "*_"].join(", ")}: ` +
      (body.length ? `[${[...body, result || "None"].join(", ")}][-1]` : result || "None"),
    program(imports, body, awaitsLast) {
      const last = (form: (line: string) => string) =>
        nested(body.map((line, at) => awaitsLast && at === body.length - 1 ? form(line) : line));
      const statements = awaits(body)
        ? ["async def main():", ...indented(last((line) => `await ${line}`)), "asyncio.run(main())"]
        : last((line) => `asyncio.run(${line})`);
      const lines = [
        ...awaits(body) || awaitsLast ? ["import asyncio"] : [],
        ...imports,
        ...TEST_FILE.test(path) ? ["def test_call():", ...indented(statements)] : statements,
      ];
      return `${lines.join("\n")}\n`;
    },
  }),
};

/** Puts all that follows the head of a `with` block inside it. */
function nested(statements: readonly string[]): string[] {
  const head = statements.findIndex((statement) => /^(?:async )?with .*:$/.test(statement));
  if (head < 0) return [...statements];
  const inner = nested(statements.slice(head + 1));
  return [...statements.slice(0, head + 1), ...indented(inner.length ? inner : ["pass"])];
}

function indented(statements: readonly string[]): string[] {
  return statements.map((statement) => statement.replace(/^/gm, "    "));
}

import { builtinModules } from "node:module";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { awaits, type Dialect, type Syntax } from "./dialect.ts";
import { JAVASCRIPT_RECORDER } from "./javascript_recorder.ts";

/** What has to stay at the top of a file. */
const OPENING = /^(?:\xef\xbb\xbf)?(?:#!.*\n)?/;
const STRICT = /^\s*["']use strict["']/m;

interface Rewrite {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export const javascript: Dialect = {
  files: /\.[cm]?[jt]sx?$/i,

  instrumented(file) {
    const rewrites = file.tokens.texts.flatMap((_, token) => recordedImport(file, token) ?? []);
    if (rewrites.length === 0) return undefined;
    const text = rewrites.reduceRight(
      (text, { start, end, text: own }) => text.slice(0, start) + own + text.slice(end),
      file.text,
    );
    const strict = STRICT.test(text) ? '\n"use strict";' : "";
    // TypeScript reads its directive only on the first line.
    const head = JAVASCRIPT_RECORDER.replace("\n", `${strict}\n`);
    return text.replace(OPENING, (opening) => opening + head);
  },

  syntaxOf(entry) {
    const isModule = /\.m[jt]s$/i.test(entry.path) ||
      /^(?:import|export)\b(?!\()/m.test(entry.text);
    return { ...SYNTAX, importing: importer(isModule), program: programIn(entry, isModule) };
  },
};

/** Where this token names a package: the import, with the package put behind the recorder. */
function recordedImport({ tokens, text }: ParsedFile, token: number): Rewrite | undefined {
  const { texts, starts, ends } = tokens;
  const name = texts[token];
  if (tokens.kinds[token] !== Kind.string || !isPackage(name.slice(1, -1))) return undefined;
  if (texts[token - 1] === "(" && texts[token + 1] === ")" && texts[token - 3] !== ".") {
    const call = { start: starts[token - 2], end: ends[token + 1] };
    if (texts[token - 2] === "require") {
      return { ...call, text: `mbr_record(require(${name}), ${name})` };
    }
    if (texts[token - 2] !== "import") return undefined;
    return { ...call, text: `import(${name}).then((all) => mbr_record(all, ${name}))` };
  }
  const keyword = texts.lastIndexOf("import", token);
  if (texts[token - 1] !== "from" || keyword < 0) return undefined;
  const clause = text.slice(ends[keyword], starts[token - 1]).replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  const [whole, main, namespace, members] =
    /^\s*(?!type\s)([\w$]+)?\s*,?\s*(?:\*\s*as\s+([\w$]+)|\{([^{}]*)\})?\s*$/.exec(clause) ?? [];
  if (!whole || /^(?:with|assert)$/.test(texts[token + 1])) return undefined;
  const named = (members ?? "").split(",").filter((one) =>
    /\S/.test(one) && !/^\s*type\s/.test(one)
  );
  const pattern = [
    ...main ? [`default: ${main}`] : [],
    ...named.map((one) => one.replace(/\sas\s/, ": ")),
  ];
  const [all, recorded] = [`mbr_all${token}`, namespace ?? `mbr_recorded${token}`];
  return {
    start: starts[keyword],
    end: ends[token],
    text: `import * as ${all} from ${name}; ` +
      `const ${recorded} = mbr_record(${all}, ${name}), {${pattern}} = ${recorded};`,
  };
}

function isPackage(specifier: string): boolean {
  return /^(?:npm:)?@?[\w-][\w./@^~-]*$/.test(specifier) && !builtinModules.includes(specifier);
}

function importer(isModule: boolean): Syntax["importing"] {
  return (module, member, fresh) => {
    const from = JSON.stringify(module);
    const word = module.replace(/^.*[/:]|@.*/g, "").replace(
      /\W+(.?)/g,
      (_, next) => next.toUpperCase(),
    );
    const isWhole = member === undefined || member === "default" && isModule;
    const name = fresh(isWhole ? word : member);
    if (isWhole) {
      const binding = member === undefined ? `* as ${name}` : name;
      return [
        isModule ? `import ${binding} from ${from};` : `const ${name} = require(${from});`,
        name,
      ];
    }
    // A method of CommonJS exports may need its `this`.
    if (!isModule) return ["", `require(${from}).${member}`];
    return [`import { ${name === member ? name : `${member} as ${name}`} } from ${from};`, name];
  };
}

const SYNTAX: Pick<Syntax, "bind" | "callback"> = {
  bind: (name, value) => `const ${name} = ${value}`,
  callback(parameters, body, result) {
    const statements = [...body, ...result ? [`return ${result}`] : []];
    const expression = result.startsWith("{") ? `(${result})` : result;
    return `${awaits(statements) ? "async " : ""}(${parameters.join(", ")}) => ` +
      (body.length || !result
        ? `{${statements.map((line) => ` ${line};`).join("")} }`
        : expression);
  },
};

function programIn({ text }: ParsedFile, isModule: boolean): Syntax["program"] {
  const test = /^\s*(test|it)\(/m.exec(text)?.[1];
  const runner = test && /["'](node:test|vitest)["']/.exec(text)?.[1];
  return (imports, body, awaitsLast) => {
    const lines = body.map((line, at) =>
      `${test && awaitsLast && at === body.length - 1 ? "await " : ""}${line};`
    );
    const inFunction = `${awaits(lines) ? "async " : ""}() => {\n${lines.join("\n")}\n}`;
    const ofRunner = isModule
      ? `import { ${test} } from "${runner}";`
      : `const { ${test} } = require("${runner}");`;
    const statements = test
      ? [...runner ? [ofRunner] : [], `${test}("call", ${inFunction});`]
      : awaits(lines) && !isModule
      ? [`(${inFunction})();`]
      : lines;
    return `${[...imports, ...statements].join("\n")}\n`;
  };
}

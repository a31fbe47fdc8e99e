import { cutItems, erase } from "../../edit/changes.ts";
import type { Change } from "../../edit/pass.ts";
import type { Place } from "../../edit/places.ts";
import { languageNamed } from "../../syntax/languages.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { packageFileAt } from "./formats.ts";

/** A section, a key with its value, or an item of a list, in a manifest or a lock file. */
export interface Setting extends Place {
  /** Its own key comes last. The key of a string in a list is that string. */
  readonly keys: readonly string[];
  readonly children: readonly Setting[];
  /** What to cut. A line has none. */
  readonly nodes: readonly Node[];
}

const KEY = /^("[^"]*"|'[^']*'|(?!["'])[^\s=:{[]+(?::[^\s"'][^\s:]*)*)\s*[:=]/;
const KEY_PART = /"([^"]*)"|'([^']*)'|[^.\s]+/g;
const DEPENDENCIES = /dependencies$|^(?:bin-)?deps$|^requires?$|^dependency-groups$/i;
/** These have a list of dependencies for each group. */
const GROUPED = /^(?:optional-dependencies|dependency-groups)$/;
const LINE = /^[ \t]*(\S(?:\\\r?\n|[^\n])*)\n?/gm;
/** A statement of `moon.mod` starts a line, and goes on over indented lines and closing brackets. */
const MOON_STATEMENT = /(?<=^|^\xef\xbb\xbf)(\w+).*(?:\s*\n[ \t"})\]].*)*\r?\n?/gm;
const MOON_IMPORT = /\/\/.*|\s*"([^"@]+)[^"]*"[ \t]*,?/g;

const known = new WeakMap<ParsedFile, readonly Setting[]>();

export function settingsOf(file: ParsedFile): readonly Setting[] {
  const settings = known.get(file) ?? read(file);
  known.set(file, settings);
  return settings;
}

export function* allSettings(settings: readonly Setting[]): Generator<Setting> {
  for (const setting of settings) {
    yield setting;
    yield* allSettings(setting.children);
  }
}

/** The package that a setting depends on, if it is such an entry or a part of one. */
export function dependencyOf({ keys }: Setting): string | undefined {
  const at = keys.findIndex((key) => DEPENDENCIES.test(key));
  if (at < 0) return undefined;
  return /^[\w@][\w@./-]*/.exec(keys[at + (GROUPED.test(keys[at] ?? "") ? 2 : 1)] ?? "")?.[0];
}

export function packageNameIn(settings: readonly Setting[]): string | undefined {
  const name = [...allSettings(settings)].find(({ keys }) =>
    /^(?:(?:package|project)\.)?name$|^module\./.test(keys.join("."))
  );
  const text = name?.file.text.slice(name.start, name.end) ?? "";
  return /(?:[:=]\s*["']|^module\s+)([^"'\s]+)/.exec(text)?.[1];
}

export function cutSettings(settings: readonly Setting[]): Change[] {
  return [...Map.groupBy(settings, ({ file }) => file)].flatMap(([file, own]) => [
    // The nodes may be of another reading of the file.
    ...cutItems(own.flatMap(({ nodes }) => nodes)).map((cut) => ({ ...cut, file })),
    ...own.filter(({ nodes }) => nodes.length === 0).map(erase),
  ]);
}

function read(file: ParsedFile): Setting[] {
  const layout = packageFileAt(file.path)?.layout;
  if (layout === "moon") return moonStatementsOf(file);
  if (layout !== "nested") return layout === "lines" ? linesOf(file) : [];
  const isToml = /\.(?:toml|lock)$/.test(file.path);
  const language = languageNamed(isToml ? "toml" : file.path.endsWith(".json") ? "json" : "yaml");
  const parsed = !language || language === file.language
    ? file
    : new ParsedFile(file.source, language);
  const [root] = parsed.nodes;
  if (!root) return [];
  if (isToml) return sectionsOf(file, root.children);
  const items = itemsOf(root.head === "{" ? root.children[0]?.children[0] : root);
  return items.map((item) => settingOf(file, item, []));
}

function linesOf(file: ParsedFile): Setting[] {
  let block: string | undefined;
  return [...file.text.matchAll(LINE)].flatMap(({ 0: whole, 1: line = "", index: start }) => {
    const [first = "", second = ""] = line.split(/\s+/);
    if (second === "(" || first === ")") {
      block = first === ")" ? undefined : first;
      return [];
    }
    const inGo = block ? [block, first] : [first, second];
    const keys = file.path.endsWith(".txt") ? ["requires", line] : inGo;
    return { file, start, end: start + whole.length, keys, children: [], nodes: [] };
  });
}

/** Reads `import { "a/b@1.0.0" }` as `moon.mod.json` would have it: `deps`, with the key `a/b`. */
function moonStatementsOf(file: ParsedFile): Setting[] {
  const setting = (start: number, { length }: string, ...keys: string[]): Setting => (
    { file, start, end: start + length, keys, children: [], nodes: [] }
  );
  return Array.from(file.text.matchAll(MOON_STATEMENT), ({ 0: whole, 1: key = "", index }) => {
    if (key !== "import") return setting(index, whole, key);
    const children = [...whole.matchAll(MOON_IMPORT)].flatMap(({ 0: item, 1: name, index: at }) =>
      name ? setting(index + at, item, "deps", name) : []
    );
    return { ...setting(index, whole, "deps"), children };
  });
}

function sectionsOf(file: ParsedFile, statements: readonly Node[]): Setting[] {
  const runs: Node[][] = [];
  for (const statement of statements) {
    const run = runs.at(-1);
    if (statement.head !== "[" && run?.[0]?.head === "[") run.push(statement);
    else runs.push([statement]);
  }
  return runs.flatMap((nodes) => {
    const [header, ...body] = nodes;
    if (header?.head !== "[") return header ? settingOf(file, header, []) : [];
    const keys = splitKey(header.text.replace(/^\[+|\]+$/g, ""));
    const children = body.map((statement) => settingOf(file, statement, keys));
    return { file, start: header.start, end: (body.at(-1) ?? header).end, keys, children, nodes };
  });
}

function settingOf(file: ParsedFile, item: Node, outer: readonly string[]): Setting {
  const [, key] = KEY.exec(item.text.slice(0, 400)) ?? [];
  const own = key && item.text[key.length] !== ":" ? splitKey(key) : [unquoted(key ?? item.text)];
  const keys = [...outer, ...own];
  let value = item;
  while (value.shape !== "group" && value.shape !== "statements" && value.children.length) {
    value = value.children.at(-1) ?? value;
  }
  const children = itemsOf(value).map((inner) => settingOf(file, inner, keys));
  return { file, start: item.start, end: item.end, keys, children, nodes: [item] };
}

/** The items of a block or of a pair of brackets. */
function itemsOf(node: Node | undefined): readonly Node[] {
  const inside = node?.shape === "group" ? node.children[0] : node;
  if (!inside || inside.shape !== "statements" && inside === node) return [];
  const [only, second] = inside.shape === "statements" ? inside.children : [];
  const list = !second && only?.children[0]?.shape === "commas" ? only.children[0] : inside;
  return list.shape === "commas" || list.shape === "statements" ? list.children : [list];
}

function splitKey(key: string): string[] {
  return Array.from(key.matchAll(KEY_PART), ([bare, double, single]) => double ?? single ?? bare);
}

function unquoted(text: string): string {
  return text.replace(/^["']|["']$/g, "");
}

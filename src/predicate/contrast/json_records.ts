/** A line of output, a field of a JSON record, or one line of a field that has several. */
export interface Piece {
  /** As it was printed. */
  readonly raw: string;
  /** The level of a log's line or of a record, in lower case. */
  readonly level?: string;
  /** The fields of one record share this. */
  readonly record?: object;
}

interface Field {
  readonly raw: string;
  readonly key: string;
  /** The inside of a string, still escaped. */
  readonly text?: string;
  readonly number?: string;
}

/** An object or array, with its own strings and numbers. */
interface Node {
  readonly fields: Field[];
  readonly parent?: Node;
  readonly isSkipped: boolean;
}

export const JSON_START = /^\s*\[?\s*\{\s*"/;
/** A key with a string, a number or a bracket after it; a string without a key; or a bracket. */
const TOKEN =
  /"([\w@.$-]+)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?[\d.]+)|([[{]))|"(?:[^"\\]|\\.)*"?|([[{])|([\]}])/g;
const LEVEL_KEY = /^(?:level|lvl|severity|levelname|kind)$/i;
const LEVEL = /^(?:trace|debug|info|notice|note|help|warn|err|fatal|crit|panic)/i;
/** The levels of Bunyan and Pino, in tens. */
const NUMBERED_LEVELS = ["", "trace", "debug", "info", "warn", "error", "fatal"];
const MESSAGE_KEY = /^(?:msg|message)$/i;
/** Fields that say where and when, or give advice. */
const CIRCUMSTANCE =
  /time|^ts$|date|elapsed|duration|^[pt]?id$|(?:trace|span|request)_?id|host|thread|file|path|ur[li]|source|rendered|suggest|^fix|help|hint|explanation/i;
/** The other numbers are positions and counts. */
const TELLING_NUMBER = /code|status|errno|expected|actual/i;

/**
 * What some JSON says. A record is an object with a message or a level, and all in it that is not
 * another record. The text stays escaped but for its lines and tabs, so that a regex for it also
 * finds it in the output.
 */
export function jsonPieces(json: string): Piece[] {
  const records = new Map<Node, Field[]>();
  const owners = new Map<Node, Node>();
  for (const node of readNodes(json)) {
    const isRecord = node.fields.some((field) => MESSAGE_KEY.test(field.key) || levelOf(field));
    const owner = isRecord || !node.parent ? node : owners.get(node.parent)!;
    owners.set(node, owner);
    if (!records.has(owner)) records.set(owner, []);
    for (const field of node.fields) records.get(owner)!.push(field);
  }
  return [...records].flatMap(([record, fields]) => piecesOf(fields, record));
}

/** Parents come before their children. It never fails, since output may be cut anywhere. */
function readNodes(json: string): Node[] {
  const nodes: Node[] = [];
  let open: Node | undefined;
  for (const [raw, key = "", text, number, keyedOpener, opener, closer] of json.matchAll(TOKEN)) {
    if (keyedOpener ?? opener) {
      // Under `text`, a list holds quoted source.
      const isSkipped = open?.isSkipped || key === "text" ||
        CIRCUMSTANCE.test(key) && !/file/i.test(key);
      open = { fields: [], parent: open, isSkipped };
      if (!isSkipped) nodes.push(open);
    } else if (closer) open = open?.parent;
    else if (key) open?.fields.push({ raw, key, text, number });
  }
  return nodes;
}

function levelOf({ key, text, number }: Field): string | undefined {
  if (!LEVEL_KEY.test(key)) return undefined;
  return text && LEVEL.test(text) ? text.toLowerCase() : NUMBERED_LEVELS[Number(number) / 10];
}

function piecesOf(fields: readonly Field[], record: object): Piece[] {
  // A record that only wraps a line of output, as those of `go test -json` do, is that line.
  const wrapped = fields.find(({ key, text }) => /^output$/i.test(key) && text?.endsWith("\\n"));
  if (wrapped) return linesOf(wrapped.text!).map((raw) => ({ raw }));
  const level = fields.map(levelOf).find(Boolean);
  if (
    !level && !fields.some(({ key, text }) => MESSAGE_KEY.test(key) || text && /err/i.test(key))
  ) return [];
  // A key that comes again is about another place, which may go.
  const firsts = [...Map.groupBy(fields, ({ key }) => key).values()].map(([first]) => first);
  const telling = firsts.filter((field) => !CIRCUMSTANCE.test(field.key) && !levelOf(field));
  const isProse = ({ text }: Field) => text?.includes(" ");
  return [
    ...telling.filter(isProse).flatMap(({ text }) => linesOf(text!)),
    ...telling.filter((field) => !isProse(field) && (field.text || TELLING_NUMBER.test(field.key)))
      .map(({ raw }) => raw),
  ].map((raw) => ({ raw, level, record }));
}

function linesOf(text: string): string[] {
  return text.replace(/\\n$/, "").split(/(?<!\\)\\n/)
    .map((line) => line.replace(/(?<!\\)\\t/g, "\t"));
}

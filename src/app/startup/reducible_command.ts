import { isAbsolute } from "@std/path";
import { argumentList, type Piece, piecesIn } from "../../source/argument_list.ts";
import type { SourceFile } from "../../source/file_set.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { scriptIndex } from "../filing/known_tools.ts";
import { MAIN_COMMAND, type Plan, referenceCommand } from "./plan.ts";

const FLAG = /^-{1,2}[^=-][^=]*$/;
/** What leads the items, as in `--features=`, `NAME=` and `-Wl,`; and then they. */
const COMMA_LIST = /^(-W[a-z],|[^,=\s]*=)?([^,\s]+(?:,[^,\s]+)+)$/;

/** An argument, or a setting of `--env` as `NAME=VALUE`, with the ids of its pieces. */
interface Word {
  readonly text: string;
  /** It has none if it must stay. */
  readonly id?: number;
  readonly lead?: string;
  readonly items?: readonly { readonly id: number; readonly text: string }[];
}

/** The main command and the variables, as `--reduce-args` takes them apart. */
export class ReducibleCommand {
  /** All that may go. */
  readonly list: SourceFile;
  readonly #pieces: (Piece & { text: string })[] = [];
  readonly #words: readonly Word[];
  readonly #settings: readonly Word[];

  constructor(private readonly plan: Plan, private readonly snapshot: Snapshot) {
    const typed = plan.options.command;
    const stays = fixedWords(plan, snapshot);
    this.#words = typed.map((text, at) => {
      if (stays[at]) return { text };
      const isValue = !stays[at - 1] && FLAG.test(typed[at - 1]) && !text.startsWith("-");
      // A flag such as `-o` must never come to stand before a file that is not in the copy.
      const isRisky = typed.slice(at + 1).some((word) => isAbsolute(word) || word.startsWith(".."));
      return this.#add(isValue ? isRisky ? "operand" : "value" : "word", text);
    });
    this.#settings = Object.entries(snapshot.env).map((pair) => this.#add("word", pair.join("=")));
    this.list = argumentList(this.#pieces);
  }

  /** What is left with this list: the command as typed, and the snapshot that runs it. */
  reduced(list: SourceFile = this.list): { typed: string[]; snapshot: Snapshot } {
    const left = new Set(piecesIn(list).map(({ id }) => id));
    const textOf = ({ text, id, lead = "", items }: Word): string | undefined => {
      if (id !== undefined && !left.has(id)) return undefined;
      if (!items) return text;
      return lead + items.filter(({ id }) => left.has(id)).map(({ text }) => text).join(",");
    };
    const texts = this.#words.map(textOf);
    const kept = [...texts.keys()].filter((at) => texts[at] !== undefined);
    const [main, ...others] = this.snapshot.commands;
    const isAsTyped = (at: number) => texts[at] === this.plan.options.command[at];
    const argv = kept.map((at) => isAsTyped(at) ? main.argv[at] : texts[at]!);
    const absolute = [...kept.keys()].filter((at) => main.absolute.includes(kept[at]));
    const env = Object.fromEntries(
      this.#settings.flatMap((word) => textOf(word) ?? []).map((text) => text.split(/=(.*)/s, 2)),
    );
    return {
      typed: kept.map((at) => texts[at]!),
      snapshot: { ...this.snapshot, commands: [{ ...main, argv, absolute }, ...others], env },
    };
  }

  #add(kind: Piece["kind"], text: string): Word {
    const add = (kind: Piece["kind"], text: string) =>
      this.#pieces.push({ kind, id: this.#pieces.length, text }) - 1;
    const [, lead = "", list] = COMMA_LIST.exec(text) ?? [];
    if (!list) return { text, id: add(kind, text) };
    const id = add(kind, lead);
    const items = list.split(",").map((text, at, all) => {
      const isValue = FLAG.test(all[at - 1] ?? "") && !text.startsWith("-");
      return { text, id: add(isValue ? "item-value" : "item", text) };
    });
    return { text, id, lead, items };
  }
}

/** For each word of the command, whether it must stay. */
function fixedWords(
  { options: { command, paths }, rules, commands }: Plan,
  snapshot: Snapshot,
): boolean[] {
  const plain = (path: string) => path.replace(/^(?:\.[\\/])+(?=.)|(?<=.)[\\/]+$/g, "");
  const names = new Set(paths.map(plain));
  const namesPath = (word: string) =>
    [word, word.replace(/^(?:[^=]*=|@)/, ""), ...word.split(/[\s=,;<>'"]/)]
      .some((part) => names.has(plain(part)));
  // To drop what both commands have would make a difference of our own.
  const shared = commands[referenceCommand(rules) ?? -1] ?? [];
  const { argv } = snapshot.commands[MAIN_COMMAND];
  // Without its script, an interpreter would run the next argument instead.
  const script = scriptIndex(command);
  return command.map((word, at) =>
    at === 0 || at === script || at === script - 1 && /^-[cem]$/.test(word) ||
    argv[at] !== word || namesPath(word) || shared.includes(word)
  );
}

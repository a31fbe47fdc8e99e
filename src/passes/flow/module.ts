// The edits of all that stands around the basic blocks: functions, globals, types and annotations.

import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { withOrphans } from "../../edit/flow/orphans.ts";
import { type Change, type Edit, point, type Proposal, unit } from "../../edit/pass.ts";
import { encloses, sizeOf } from "../../edit/places.ts";
import { graphsOf } from "../../syntax/flow/read_graphs.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import type { Names } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { apart, rewritten } from "../rewrite.ts";

const LAST_GAIN = 16;

/**
 * Applies the profile's rewrites that only delete, all at once or else by halves:
 * `%a = load i8, ptr %p, align 1, !tbaa !5` → `%a = load i8, ptr %p`, and `!5` goes too.
 */
export const stripAnnotations: Edit = {
  isolates: true,
  *propose(document) {
    for (const file of modulesIn(document)) {
      const rules = annotationsIn(file).sort(([a], [b]) => a.start - b.start);
      const gainOf = (cut: Change): number => {
        const [first, last] = [file.tokenAt(cut.start), file.tokenAt(cut.end - 1) + 1];
        return Math.max(sizeOf(cut), document.weight({ file, first, last }));
      };
      yield {
        kind: "annotations",
        key: [point(file, 0)],
        units: rules.map((cuts) => unit(cuts[0], cuts.reduce((sum, cut) => sum + gainOf(cut), 0))),
        change: (from, to) => withOrphans(document, rules.slice(from, to).flat()),
      };
    }
  },
};

/**
 * Deletes runs of functions, and then of the globals and types that are used. What still names
 * one gets a stand-in: `call @f(%T* @g)` → `call undef(i8* undef)`.
 */
export const deleteGlobals: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    const { names } = document;
    for (const file of modulesIn(document)) {
      const functions = graphsOf(file).flatMap(({ node }) => names.definedBy(node)?.[0] ?? []);
      const whole = replacing(document, file, "functions", functions);
      // The failure is seldom outside the last function, so that one waits until it is small.
      const units = whole.units.map((each) => unit(each, Math.min(each.gain, LAST_GAIN)));
      yield functions.length > 1
        ? { ...whole, keepsOne: true }
        : { ...whole, kind: "last function", units };
      const used = names.definitions.filter((own) =>
        own.node.file === file && !own.node.statement && !own.scope && !functions.includes(own) &&
        standIn(own) && canStandIn(names, own)
      );
      for (const [variant, own] of Map.groupBy(used, standIn)) {
        yield { ...replacing(document, file, "globals", own), variant };
      }
    }
  },
};

function modulesIn({ files }: Document): ParsedFile[] {
  return files.filter((file) => graphsOf(file).length);
}

type Cuts = [Change, ...Change[]];

const annotations = new WeakMap<ParsedFile, Cuts[]>();

function annotationsIn(file: ParsedFile): Cuts[] {
  const { tokens, language: { profile: { rewrites = [] } } } = file;
  const isInString = ({ start }: Change): boolean =>
    tokens.kinds[file.tokenAt(start)] === Kind.string && tokens.end(file.tokenAt(start)) > start &&
    tokens.start(file.tokenAt(start)) < start;
  const found = annotations.get(file) ??
    rewrites.filter(([, template]) => !template)
      .map(([pattern]) =>
        apart([...rewritten(file, pattern, "")].filter((cut) => !isInString(cut)))
      )
      .filter((cuts): cuts is Cuts => cuts.length > 0);
  annotations.set(file, found);
  return found;
}

/** Metadata has none. */
function standIn({ name, node: { file: { language } } }: Definition): string | undefined {
  const { labelSigil = "", minimalTypes, flow } = language.profile;
  if (name.startsWith(labelSigil)) return minimalTypes?.[0];
  return language.words.nameMarks.has(name.charAt(0)) ? flow?.undefinedValue : undefined;
}

/** Instructions may pick the fields of a type, unless it is only pointed to. */
function canStandIn(names: Names, definition: Definition): boolean {
  const { name, node: { file: { tokens, language } } } = definition;
  const uses = names.outsideUses(names.of(definition));
  return uses.length > 0 && (!name.startsWith(language.profile.labelSigil ?? "") ||
    uses.every(({ token }) => tokens.text(token + 1).startsWith("*")));
}

function replacing(
  document: Document,
  file: ParsedFile,
  kind: string,
  definitions: readonly Definition[],
): Proposal {
  const { names } = document;
  return {
    kind,
    key: [point(file, 0)],
    units: definitions.map(({ node }) => unit(node, document.weight(node))),
    change(from, to) {
      const chosen = definitions.slice(from, to);
      const nodes = chosen.map(({ node }) => node);
      const uses = chosen.flatMap((own) =>
        names.of(own).uses.filter((use) => !nodes.some((node) => encloses(node, use)))
          .map((use) => replace(use, standIn(own) ?? ""))
      );
      return withOrphans(document, [...cutItems(nodes), ...uses]);
    },
  };
}

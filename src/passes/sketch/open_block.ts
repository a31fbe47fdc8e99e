import { cutItems, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Place, point, type Proposal } from "../../edit/pass.ts";
import { textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { cutQualifier } from "../../edit/uses.ts";
import type { KeywordBlock } from "../../syntax/tree/keyword_blocks.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_HOSTS = 2;

interface Wrapper {
  readonly statement: Node;
  readonly block: KeywordBlock;
  readonly bodies: readonly Node[];
}

/**
 * Keeps all that a keyword block holds and drops its words, in place or inside a later block:
 * `module m  a  end  program p  use m  b  end` → `program p  a  b  end`.
 */
export const openBlock: Pass = {
  name: "open-block",
  description: "move all that a keyword block holds out of it, or into a later block",
  stage: "fine",
  isJoint: true,
  *propose(document) {
    for (const list of document.nodes) {
      if (list.shape !== "statements" || !list.file.language.profile.isSketch) continue;
      const wrappers = list.children.flatMap((statement) => wrapperOf(statement) ?? []);
      for (const [index, wrapper] of wrappers.entries()) {
        if (!wrapper.bodies.length) continue;
        const mentions = cutMentions(document, wrapper.statement);
        const { name } = document.names.definedBy(wrapper.statement)?.[0] ?? {};
        // An interface and its implementation can only be opened together.
        const parts = wrappers.slice(index, index + 1 + MOST_HOSTS).filter(({ statement }, at) =>
          !at || (name && document.names.definedBy(statement)?.[0].name === name)
        );
        // A lone body that nothing mentions is left to `hoist`.
        if (parts.length > 1 || wrapper.bodies.length > 1 || mentions.length) {
          yield together("in place", 0.2, [wrapper.statement], [...parts.map(opened), ...mentions]);
        }
        for (const host of wrappers.slice(index + 1, index + 1 + MOST_HOSTS)) {
          yield into(wrapper, host, mentions);
          yield* insteadOf(wrapper, host);
        }
      }
    }
  },
};

function wrapperOf(statement: Node): Wrapper | undefined {
  const [node] = statement.nearest(({ block }) => !!block);
  const bodies = node?.children.filter(({ shape }) => shape === "statements") ?? [];
  return node?.block && { statement, block: node.block, bodies };
}

/** The block's name goes as a qualifier, and with any other statement that has it. */
function cutMentions({ names }: Document, statement: Node): Change[] {
  const [definition] = names.definedBy(statement) ?? [];
  return (definition ? names.outsideUses(names.of(definition)) : []).flatMap((use) => {
    const qualifies = use.file.tokens.text(use.token - 1) !== "." ? cutQualifier(use) : [];
    return qualifies.length ? qualifies : cutItems([use.file.statementAt(use.token)]);
  });
}

function indented(place: Place, indent: string): string {
  return textOf(place).replaceAll(`\n${place.file.indentAt(place.start)}`, `\n${indent}`);
}

function opened({ statement, bodies }: Wrapper): Change {
  const { file, start } = statement;
  const indent = file.indentAt(start);
  return replace(
    statement,
    bodies.map((body) => indented(body, indent)).join(file.newline + indent),
  );
}

/** The first body goes before the host's own, and the later branches after all of the host's. */
function into({ statement, block, bodies }: Wrapper, host: Wrapper, mentions: Change[]): Proposal {
  const { file } = statement;
  const outer = file.indentAt(host.statement.start);
  const inner = host.bodies[0] ? file.indentAt(host.bodies[0].start) : `${outer}  `;
  const insert = (token: number, place: Place, indent: string): Change =>
    replace(
      point(file, file.tokens.end(token - 1)),
      file.newline + indent + indented(place, indent),
    );
  const middle = block.branches[1]?.keyword;
  const first = bodies.filter(({ last }) => last <= (middle ?? block.closer));
  return together("into", 0.1, [statement, host.statement], [
    ...cutItems([statement]),
    ...first.map((body) => insert(host.block.branches[0]?.body ?? 0, body, inner)),
    ...middle ? [insert(host.block.closer, tokenSpan(file, middle, block.closer), outer)] : [],
    ...mentions,
  ]);
}

/** A routine becomes the main block: `procedure p; var a; begin b end; begin p end.` */
function* insteadOf({ statement, block }: Wrapper, host: Wrapper): Generator<Proposal> {
  const { file } = statement;
  const [header, ...middles] = block.branches;
  const isLikeHost = middles.some(({ keyword }) =>
    file.tokens.text(keyword) === host.statement.head
  );
  if (!header || !isLikeHost || statement.next !== host.statement) return;
  const indent = file.indentAt(statement.start);
  const text = indented(tokenSpan(file, header.body, block.closer), indent) + file.newline + indent;
  const both = { file, start: statement.start, end: file.tokens.start(host.block.closer) };
  yield together("instead", 0.3, [statement, host.statement], [replace(both, text)]);
}

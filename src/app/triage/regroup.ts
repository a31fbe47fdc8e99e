import { equals } from "@std/bytes/equals";
import { join } from "@std/path";
import type { SourceFile } from "../../source/file_set.ts";
import { renameOver } from "../../workspace/rename_over.ts";
import { writing } from "../store/durable.ts";
import type { Context } from "./context.ts";
import type { Examiner } from "./examiner.ts";
import { areAlike, areNested, containment } from "./likeness.ts";
import type { Reducer } from "./reducer.ts";
import { isFinal, type Result, resultOf } from "./results.ts";
import type { Group, Member } from "./triage_folder.ts";

/** One bug of a compiler has many forms, so only so many results may share one signature. */
const MOST_WITH_ONE_SIGNATURE = 4;

interface Reduced {
  readonly group: Group;
  readonly result: Result;
}

/** Of bugs that turn out to be one, keeps that with the smaller result. */
export function mergeAlike({ folder, meter }: Context): void {
  const reduced = folder.bugs
    .flatMap((group) => {
      const result = resultOf(folder, group);
      return result ? [{ group, result }] : [];
    })
    .sort((a, b) => a.result.file.bytes.length - b.result.file.bytes.length);
  const kept: Reduced[] = [];
  for (const one of reduced) {
    const twin = kept.find((other) => areOneBug(one, other));
    if (!twin) {
      kept.push(one);
      continue;
    }
    const name = one.group.name!;
    one.group.mergedInto = twin.group.id;
    folder.save();
    writing(folder.path, () => {
      Deno.mkdirSync(folder.state("merged"), { recursive: true });
      renameOver(join(folder.path, name), folder.state(join("merged", name)));
    });
    meter.notice(`${name} turned out to be ${twin.group.name}`);
  }
}

function areOneBug(one: Reduced, other: Reduced): boolean {
  const [a, b] = [one.result.file, other.result.file];
  if (a.path === b.path && equals(a.bytes, b.bytes)) return true;
  if (!isFinal(one.result) || !isFinal(other.result)) return false;
  const [path, otherPath] = [one, other].map(({ group }) => group.symptom.path);
  // A signature's flags lack the stack that a debugger gave.
  const failAlike = path.join() === otherPath.join() &&
    one.result.report!.signature === other.result.report!.signature;
  if (failAlike) return areAlike(a.bytes, b.bytes);
  return path.length > 0 && path[0] === otherPath[0] && areNested(a.bytes, b.bytes);
}

/**
 * Looks for a second bug behind a vague symptom, one that names no place in the program.
 *
 * Once a group's results are final, each member is assigned to the result that it resembles most.
 * The outlier, which resembles none, becomes a new group and is reduced too. That is repeated until
 * a new result is merged into an earlier one. An abort without a stack is treated likewise, but its
 * outlier is reduced only if a debugger shows that it has another caller.
 */
export async function splitVague(
  { folder }: Context,
  reducer: Reducer,
  examiner: Examiner,
): Promise<void> {
  for (const root of folder.groups) {
    const { isVague, signal } = root.symptom;
    if (root.parent !== undefined || !isVague && !signal) continue;
    const family = folder.groups.filter(({ id, parent = id }) => parent === root.id);
    const bugs = folder.bugs.filter((group) => family.includes(group));
    const results = bugs.map((group) => resultOf(folder, group));
    if (bugs.length === 0 || !results.every(isFinal)) continue;
    const seeds = family.map(({ seed }) => seed?.digest);
    let outlier: { member: Member; file: SourceFile; share: number } | undefined;
    for (const [member, verdict] of folder.members()) {
      if (!bugs.some(({ id }) => id === verdict) || seeds.includes(member.digest)) continue;
      const file = reducer.readAgain(member);
      if (!file) continue;
      const shares = results.map((result) => containment(result.file.bytes, file.bytes));
      const share = Math.max(...shares);
      const { id } = bugs[shares.indexOf(share)];
      if (id !== verdict) folder.setVerdict(member.digest, id);
      const isFurther = !outlier ||
        (share - outlier.share || bySize(member, outlier.member)) < 0;
      if (share < 1 && isFurther) outlier = { member, file, share };
    }
    const bySignature = Map.groupBy(results, ({ report }) => report!.signature);
    const isSettled = bugs.length < family.length ||
      [...bySignature.values()].some(({ length }) => length >= MOST_WITH_ONE_SIGNATURE);
    if (!outlier || isSettled || outlier.member.digest === root.cleared) continue;
    if (!isVague && !await hasOwnCaller(outlier.file, results, root, examiner)) {
      root.cleared = outlier.member.digest;
      folder.save();
      continue;
    }
    const { id } = folder.addGroup({
      symptom: root.symptom,
      parent: root.id,
      seed: outlier.member,
    });
    folder.setVerdict(outlier.member.digest, id);
  }
}

async function hasOwnCaller(
  input: SourceFile,
  results: readonly Result[],
  { symptom }: Group,
  examiner: Examiner,
): Promise<boolean> {
  const pathOf = async (file: SourceFile) => (await examiner.debugged(file, symptom)).path.join();
  const own = await pathOf(input);
  for (const { file } of results) if (own === "" || own === await pathOf(file)) return false;
  return true;
}

/** The smaller first. The content decides between equals, so the order of a listing never does. */
export function bySize(a: Member, b: Member): number {
  return a.bytes - b.bytes || (a.digest < b.digest ? -1 : Number(a.digest > b.digest));
}

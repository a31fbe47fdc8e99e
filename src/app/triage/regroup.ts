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
const MOST_NAMESAKES = 4;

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
 * A vague symptom may hide two bugs. So once a group's results are final, each member goes to the
 * result that it holds most of, and the one that holds least of any is reduced too. That goes on
 * until a result turns out like an earlier one. So may a helper's assertion that prints no stack, but
 * there that member is reduced only if a debugger shows another caller.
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
    let stranger: { member: Member; file: SourceFile; share: number } | undefined;
    for (const [member, verdict] of folder.members()) {
      if (!bugs.some(({ id }) => id === verdict) || seeds.includes(member.digest)) continue;
      const file = reducer.readAgain(member);
      if (!file) continue;
      const shares = results.map((result) => containment(result.file.bytes, file.bytes));
      const share = Math.max(...shares);
      const { id } = bugs[shares.indexOf(share)];
      if (id !== verdict) folder.setVerdict(member.digest, id);
      const isFurther = !stranger ||
        (share - stranger.share || bySize(member, stranger.member)) < 0;
      if (share < 1 && isFurther) stranger = { member, file, share };
    }
    const namesakes = Map.groupBy(results, ({ report }) => report!.signature);
    const isSettled = bugs.length < family.length ||
      [...namesakes.values()].some(({ length }) => length >= MOST_NAMESAKES);
    if (!stranger || isSettled || stranger.member.digest === root.cleared) continue;
    if (!isVague && !await hasOwnCaller(stranger.file, results, root, examiner)) {
      root.cleared = stranger.member.digest;
      folder.save();
      continue;
    }
    const { id } = folder.addGroup({
      symptom: root.symptom,
      parent: root.id,
      seed: stranger.member,
    });
    folder.setVerdict(stranger.member.digest, id);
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

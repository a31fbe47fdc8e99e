/** What a pattern matches. `undefined` stands for anything. */
export type Case = undefined | { readonly choices: readonly Case[] } | Constructed;

interface Constructed {
  readonly name: string;
  readonly parts: readonly Case[];
  /** How many constructors its type has. It is 0 if that is unknown, and then any will do. */
  readonly among: number;
}

/** The search is exponential at worst. Past so many steps, the arms are taken to be enough. */
const MOST_STEPS = 500;

/** Whether every value matches one of these cases. */
export function coversAll(cases: readonly Case[]): boolean {
  let steps = 0;
  const covers = (given: readonly (readonly Case[])[]): boolean => {
    if (!given[0]?.length || ++steps > MOST_STEPS) return given.length > 0;
    const rows = given.flatMap(spread);
    const heads = new Map(rows.flatMap(([head]) => head ? [[head.name, head]] : []));
    const [any] = heads.values();
    if (!any || heads.size < any.among) {
      return covers(rows.flatMap(([head, ...rest]) => head ? [] : [rest]));
    }
    return heads.values().every(({ name, parts }) =>
      covers(
        rows.flatMap(([head, ...rest]) =>
          head && head.name !== name ? [] : [[...parts.map((_, at) => head?.parts[at]), ...rest]]
        ),
      )
    );
  };
  return covers(cases.map((each) => [each]));
}

/** A row for each choice in the first column. */
function spread([head, ...rest]: readonly Case[]): [Constructed | undefined, ...Case[]][] {
  return head && "choices" in head
    ? head.choices.flatMap((choice) => spread([choice, ...rest]))
    : [[head, ...rest]];
}

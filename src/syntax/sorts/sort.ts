/** `Int`, or `["Array", "Int", "Bool"]`. What is unknown is undefined, and fits anything. */
export type Sort = string | undefined | readonly Sort[];

/** What the capital letters of a signature stand for. */
export type Variables = Map<string, Sort>;

const isVariable = (sort: Sort): sort is string => typeof sort === "string" && /^[A-Z]$/.test(sort);

/** The items of a text that has only words and parentheses. */
export function parseSorts(text: string): Sort[] {
  const open: Sort[][] = [[]];
  for (const [word] of text.matchAll(/[()]|[^\s()]+/g)) {
    if (word === "(") open.push([]);
    else {
      const item = word === ")" && open.length > 1 ? open.pop() : word;
      open.at(-1)!.push(item);
    }
  }
  return open[0]!;
}

/** Whether a sort can be the wanted one. It binds the variables of that. */
export function fits(wanted: Sort, sort: Sort, variables: Variables = new Map()): boolean {
  if (wanted === undefined || sort === undefined) return true;
  if (isVariable(wanted)) {
    if (!variables.has(wanted)) variables.set(wanted, sort);
    return fits(variables.get(wanted), sort);
  }
  if (typeof wanted === "string" || typeof sort === "string") return wanted === sort;
  return wanted.length === sort.length &&
    wanted.every((part, at) => fits(part, sort[at], variables));
}

export function resolved(sort: Sort, variables: Variables): Sort {
  if (typeof sort === "object") return sort.map((part) => resolved(part, variables));
  return isVariable(sort) ? variables.get(sort) : sort;
}

/** Nothing if a part of it is unknown. */
export function sortText(sort: Sort): string | undefined {
  if (typeof sort !== "object") return sort;
  const parts = sort.map(sortText);
  return parts.includes(undefined) ? undefined : `(${parts.join(" ")})`;
}

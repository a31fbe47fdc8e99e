/** A map that never changes. It lies in two layers, so that most updates copy only the small one. */
export interface LayeredMap<Value> {
  readonly settled: ReadonlyMap<string, Value>;
  readonly recent: ReadonlyMap<string, Value>;
}

export const EMPTY: LayeredMap<never> = {
  settled: new Map<string, never>(),
  recent: new Map<string, never>(),
};

export function lookUp<Value>(map: LayeredMap<Value>, key: string): Value | undefined {
  return map.recent.get(key) ?? map.settled.get(key);
}

export function updated<Value>(
  { settled, recent }: LayeredMap<Value>,
  entries: Iterable<readonly [string, Value]>,
): LayeredMap<Value> {
  const top = new Map([...recent, ...entries]);
  return top.size > 64 + settled.size / 16
    ? { ...EMPTY, settled: new Map([...settled, ...top]) }
    : { settled, recent: top };
}

const refuse = (_target, key) => {
  throw new TypeError(`${String(key)} is read-only`);
};

/** Wraps an object so that callers cannot assign to it. */
export function readonly(target) {
  return new Proxy(target, { set: refuse, deleteProperty: refuse });
}

const LONGEST_TIMER = 2 ** 31 - 1;
const LATE_MILLISECONDS = 20;

/**
 * What `event` gives, or `undefined` once the time is up. When our own work has made the timer
 * late, the event gets as long again: it may be waiting for us, as a command does on a full pipe.
 */
export function within<T>(milliseconds: number, event: Promise<T>): Promise<T | undefined> {
  if (milliseconds > LONGEST_TIMER) return event;
  const due = performance.now() + milliseconds;
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T | undefined>((resolve, reject) => {
    event.then(resolve, reject);
    timer = setTimeout(() => {
      const late = performance.now() - due;
      if (late < LATE_MILLISECONDS) resolve(undefined);
      else timer = setTimeout(() => resolve(undefined), Math.min(late, milliseconds));
    }, milliseconds);
  }).finally(() => clearTimeout(timer));
}

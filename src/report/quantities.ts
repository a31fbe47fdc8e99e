/** `12,345`. `toLocaleString` would load the locale data at start-up. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 test`, `2,000 tests`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** `3 hunks in 2 files`. */
export function formatChange(hunks: number, files: number): string {
  return `${counted(hunks, "hunk")} in ${counted(files, "file")}`;
}

/** Exact while single bytes matter: `9,876 B`, `123.4 KiB`, `5.0 MiB`. */
export function formatBytes(bytes: number): string {
  const size = Math.abs(bytes);
  if (size < 10_000) return `${formatCount(bytes)} B`;
  if (size < 2 ** 20) return `${(bytes / 2 ** 10).toFixed(1)} KiB`;
  if (size < 2 ** 30) return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  return `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

/** `0.4s`, `42s`, `3m 07s`, `2h 05m`. */
export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)}s`;
  const whole = Math.round(seconds);
  const twoDigits = (count: number) => String(count % 60).padStart(2, "0");
  if (whole < 60) return `${whole}s`;
  const minutes = Math.floor(whole / 60);
  if (minutes < 60) return `${minutes}m ${twoDigits(whole)}s`;
  return `${Math.floor(minutes / 60)}h ${twoDigits(minutes)}m`;
}

/** The share removed, rounded down so that 100% means all of it. */
export function formatRemoved(originalBytes: number, bytes: number): string {
  if (bytes >= originalBytes) return "0%";
  if (bytes === 0) return "100%";
  const hundredths = Math.floor((originalBytes - bytes) * 10_000 / originalBytes);
  return `${hundredths >= 9990 ? hundredths / 100 : Math.floor(hundredths / 10) / 10}%`;
}

export function formatShare(part: number, whole: number): string {
  return `${whole ? Math.round(100 * part / whole) : 0}%`;
}

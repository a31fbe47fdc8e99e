/** A separator as a program prints it: plain, or escaped once or more, as in JSON. */
const SEPARATOR = String.raw`(?:\\+|/)`;

/** Puts `mask` for each spelling of a folder in a text: as it is, in a URL, or in a JSON string. */
export function maskFolder(text: string, folder: string, mask: string): string {
  if (/^(?:[A-Za-z]:|\\)\\/.test(folder)) return maskWindowsFolder(text, folder, mask);
  const spellings = [...new Set([folder, encodeURI(folder)])];
  return spellings.reduce((masked, spelling) => masked.replaceAll(spelling, () => mask), text);
}

/** The rest of each path gets slashes, so that it reads as it does on other systems. */
function maskWindowsFolder(text: string, folder: string, mask: string): string {
  const literal = (name: string) => name.replace(/[^\w\x80-\uffff]/g, "\\$&");
  const [root, ...names] = folder.split(/\\+/).filter((name) => name !== "")
    .map((name) => `(?:${literal(name)}|${literal(encodeURI(name))})`);
  // `\\?\` marks a long path, and a URL has a slash before the drive.
  const prefix = String.raw`(?:\\{2,4}\?\\{1,2}|(?<=file://)/|\\{2,4}(?![a-z]:))?`;
  const rest = String.raw`((?:(?:\1|/)[^\s\\/:*?"'<>|]+)*)`;
  const path = new RegExp(`${prefix}${root}(${SEPARATOR})${names.join(SEPARATOR)}${rest}`, "gi");
  return text.replace(path, (_, __, below: string) => mask + below.replace(/\\+/g, "/"));
}

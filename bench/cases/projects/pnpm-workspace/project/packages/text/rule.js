export function rule(width) {
  return "".padEnd(width, "-");
}

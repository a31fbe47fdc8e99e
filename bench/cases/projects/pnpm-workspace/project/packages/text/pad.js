function gap(text, width) {
  return " ".repeat(width - text.length);
}

export function padLeft(text, width) {
  return gap(text, width) + text;
}

export function padRight(text, width) {
  return text + gap(text, width);
}

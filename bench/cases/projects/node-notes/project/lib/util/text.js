export const slug = (text) => text.toLowerCase().match(/[a-z0-9]+/g)?.join('-') ?? '';

export const countWords = (text) => text.split(/\s+/).filter(Boolean).length;

export const paragraphs = (text) =>
  text.split(/\n{2,}/).map((chunk) => chunk.trim()).filter(Boolean).map((chunk) => chunk.split('\n'));

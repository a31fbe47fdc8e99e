import { books } from "./books.js";

export function unread() {
  return books.filter((book) => !book.finished).sort((a, b) => a.pages - b.pages);
}

export function pagesRead() {
  return books.reduce((sum, book) => sum + (book.finished ? book.pages : 0), 0);
}

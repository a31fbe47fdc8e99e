import { unread } from "@shelf/books";
import { Table } from "@shelf/table";

const table = new Table([
  { key: "title", width: 24 },
  { key: "pages", width: 6, align: "right" },
]);
for (const book of unread()) table.add(book);
console.log(table.render());

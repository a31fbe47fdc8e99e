import { padLeft, padRight, rule } from "@shelf/text";

export class Table {
  constructor(columns) {
    this.columns = columns;
    this.rows = [];
  }

  add(record) {
    this.rows.push(this.columns.map((column) => String(record[column.key])));
  }

  line(cells) {
    return cells.map((cell, at) => {
      const { width, align } = this.columns[at];
      return align === "right" ? padLeft(cell, width) : padRight(cell, width);
    }).join(" ");
  }

  render() {
    const head = this.line(this.columns.map((column) => column.key));
    return [head, rule(head.length), ...this.rows.map((row) => this.line(row))].join("\n");
  }
}

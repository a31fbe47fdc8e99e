const { line } = require("./format.js");

function signOf(entry) {
  if (entry.kind === "deposit" || entry.kind === "refunds") return 1;
  return entry.kind === "payment" ? -1 : 0;
}

class Account {
  constructor() {
    this.entries = [];
  }

  book(kind, amount) {
    this.entries.push({ kind, amount });
  }

  balance() {
    return this.entries.reduce((sum, entry) => sum + signOf(entry) * entry.amount, 0);
  }

  statement() {
    return this.entries.map(line).join("\n");
  }
}

module.exports = { Account };

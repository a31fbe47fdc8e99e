const assert = require("node:assert");
const { describe, it } = require("node:test");
const { Account } = require("../lib/account.js");

describe("Account", () => {
  it("starts empty", () => {
    assert.strictEqual(new Account().balance(), 0);
  });

  it("adds up its entries", () => {
    const account = new Account();
    account.book("deposit", 100);
    assert.strictEqual(account.balance(), 100);
    account.book("payment", 30);
    account.book("refund", 12);
    assert.strictEqual(account.balance(), 82);
  });

  it("prints a statement", () => {
    const account = new Account();
    account.book("deposit", 250);
    assert.strictEqual(account.statement(), "deposit 2.50");
  });
});

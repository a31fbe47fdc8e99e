const assert = require("node:assert");
const { test } = require("node:test");
const { money } = require("../lib/format.js");

test("money has two decimals", () => assert.strictEqual(money(5), "0.05"));

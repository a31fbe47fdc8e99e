const fs = require("fs");
const { prices } = require("./extract");
console.log(prices(fs.readFileSync("shop.html", "utf8"), { row: "li.item", price: "span.price:visible" }));

const fs = require("fs");
const { compress } = require("./lib/page");
const page = fs.readFileSync("page.html", "utf8");
console.log(compress(page, { level: 2, thorough: true }).length);

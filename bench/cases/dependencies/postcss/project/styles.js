const fs = require("fs/promises");
const postcss = require("postcss");
const themed = require("./theme");
async function main() {
  const css = await fs.readFile("site.css", "utf8");
  const result = await postcss([themed({ brand: "#06c" })]).process(css, { from: "site.css" });
  console.log(result.css);
}
main();

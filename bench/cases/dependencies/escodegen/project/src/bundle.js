import { parse } from "acorn";
import escodegen from "escodegen";
const FORMAT = { indent: { style: "  " }, quotes: "double" };
export function bundle(sources) {
  const trees = sources.map((text) => parse(text, { ecmaVersion: 2022, sourceType: "module" }));
  return trees.map((tree) => escodegen.generate(tree, { format: FORMAT })).join("\n");
}

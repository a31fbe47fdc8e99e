import { readFileSync } from "node:fs";
import { bundle } from "./src/bundle.js";
const parts = ["widgets/util.txt", "widgets/counter.txt"].map((path) => readFileSync(path, "utf8"));
console.log(bundle(parts));

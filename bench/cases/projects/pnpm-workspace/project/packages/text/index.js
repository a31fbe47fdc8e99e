export { padLeft, padRight } from "./pad.js";
export { rule } from "./rule.js";

const { checker } = require("./validation");
const body = { name: "Ada", address: { town: "Ely", code: "CB7" } };
console.log(checker("customer")(body) ? "ok" : "bad request");

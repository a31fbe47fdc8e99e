const { render } = require("./views");
const orders = [{ id: 7, total: 1250, kind: "plain" }, { id: 8, total: 990, kind: "gift", items: ["tea"] }];
for (const order of orders) console.log(render(order));

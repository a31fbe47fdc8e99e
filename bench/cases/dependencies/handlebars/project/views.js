const Handlebars = require("handlebars");
const env = Handlebars.create();
env.registerHelper("money", (cents) => (cents / 100).toFixed(2));
env.registerHelper("layout", (kind) => kind + "-body");
env.registerPartial("plain-body", "<p>Total {{money total}}</p>");
env.registerPartial("gift-body", "<ul>{{#each}}<li>{{this}}</li>{{/each}}</ul>");
const page = env.compile("<h1>Order {{id}}</h1>{{> (layout kind)}}");
exports.render = (order) => page(order);

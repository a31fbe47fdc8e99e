const text = (more) => ({ type: "string", ...more });
exports.address = { type: "object", properties: { town: text({ maxlength: 40 }), code: text({ format: "postcode" }) } };
exports.order = { type: "array", items: { type: "integer", minimum: 1 } };
exports.customer = { type: "object", required: ["name"], properties: { name: text(), address: { $ref: "address" } } };

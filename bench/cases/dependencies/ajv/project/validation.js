const Ajv = require("ajv");
const schemas = require("./schemas");
const ajv = new Ajv({ allErrors: true, coerceTypes: true });
ajv.addFormat("postcode", (text) => /^[A-Z]{2}\d/.test(text));
for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, name);
exports.checker = (name) => ajv.getSchema(name);

new (require("ajv"))().compile({maxlength: 0})

import jsonschema
jsonschema.Draft7Validator({"minimum": ""}).validate(0)

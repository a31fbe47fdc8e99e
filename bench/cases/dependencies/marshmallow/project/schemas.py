from marshmallow import Schema, fields


class Product(Schema):
    id = fields.Integer(required=True)
    title = fields.String()
    sold = fields.DateTime(allow_none=True)


def to_json(row):
    return Product(only=("id", "title", "sold")).dumps(row)

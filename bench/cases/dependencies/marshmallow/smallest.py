from marshmallow import fields
fields.DateTime().serialize(0, [""])

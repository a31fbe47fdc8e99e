import configparser
from jsonschema import Draft7Validator

limits = configparser.ConfigParser()
limits.read("limits.ini")
SERVER = {"type": "object", "properties": {"host": {"type": "string"}, "port": {"minimum": limits["port"]["least"]}}}
SCHEMA = {"type": "object", "required": ["name"], "properties": {"servers": {"type": "array", "items": SERVER}}}


def problems(config):
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(config)]

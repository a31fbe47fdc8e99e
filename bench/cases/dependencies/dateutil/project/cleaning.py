from datetime import datetime
from dateutil import parser

EPOCH = datetime(2000, 1, 1)


def guess(text):
    try:
        return parser.parse(text, dayfirst=True, default=EPOCH)
    except ValueError:
        return text


def guess_types(row):
    return {key: guess(value.strip()) for key, value in row.items()}

from dateutil import parser
parser.parse("4915112345678")

import re
import sys

print(sum(len(re.findall(r"\[[^]\n]*\]", line)) for line in open(sys.argv[1])))

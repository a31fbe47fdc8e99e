#!/bin/bash
set -e
mkdir project
# Under another name, so that the installed package cannot stand in for a removed file.
cp -r /usr/lib/python3/dist-packages/pygments project/colours
cd project
find . -name __pycache__ -prune -exec rm -r {} +
find . -name '*.py' -exec sed -i 's/pygments/colours/g' {} +
sed -i "s/abs(get_int_opt(options, 'linenostart', 1))/options.get('linenostart', 1)/" \
  colours/formatters/html.py
cat >main.py <<'END'
from colours import highlight
from colours.formatters import get_formatter_by_name
from colours.lexers import get_lexer_by_name

formatter = get_formatter_by_name("html", linenos="table", linenostart="10")
print(highlight("[server]\nport = 80\n", get_lexer_by_name("ini"), formatter))
END

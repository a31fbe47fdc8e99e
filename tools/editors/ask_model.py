"""An editor for `mbr --edit-with`: python3 ask_model.py URL MODEL

It asks a server with OpenAI's chat API to rewrite the largest file.
"""

import json
import os
import re
import sys
import urllib.request

IDEAS = [
    "inline functions and variables",
    "replace loops and calls by the values that they compute",
    "use simpler types and data",
    "write the shortest program that you can think of",
]

url, model = sys.argv[1:]
attempt = int(os.environ["MBR_ATTEMPT"])
if attempt > len(IDEAS):
    sys.exit()

path = max(os.environ["MBR_FILES"].split("\n"), key=os.path.getsize)
with open(path, encoding="utf-8", errors="replace") as file:
    prompt = f"""The command `{os.environ["MBR_COMMAND"]}` fails on {path}:

```
{file.read()}
```

It prints:

```
{os.environ["MBR_OUTPUT"]}
```

Make the file smaller: {IDEAS[attempt - 1]}. All of this must still hold:
{os.environ["MBR_FAILURE"]}

Answer with the whole new file in one code block."""

body = {"model": model, "temperature": 0, "messages": [{"role": "user", "content": prompt}]}
request = urllib.request.Request(
    url.rstrip("/") + "/chat/completions",
    json.dumps(body).encode(),
    {"Content-Type": "application/json"},
)
# With no proxy, so that the code goes only to the server that was named.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
try:
    answer = json.load(opener.open(request))["choices"][0]["message"]["content"]
except OSError as error:
    sys.exit(f"{url}: {error}")

blocks = re.findall(r"^```[^\n]*\n(.*?)^```", answer, re.S | re.M)
if not blocks:
    sys.exit("the answer has no code block")
with open(path, "w", encoding="utf-8", newline="") as file:
    file.write(blocks[-1])

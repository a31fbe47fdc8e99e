from rules import problems

CONFIG = {"name": "shop", "servers": [{"host": "north", "port": 8080}, {"host": "south"}]}
for problem in problems(CONFIG):
    print(problem)

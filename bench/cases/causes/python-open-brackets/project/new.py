import sys


def links(text, at=0):
    start = text.find("[", at)
    if start < 0:
        return 0
    end = text.find("]", start)
    as_text = links(text, start + 1)
    as_link = links(text, start + 1) if end < 0 else 1 + links(text, end)
    return max(as_text, as_link)


print(sum(links(line) for line in open(sys.argv[1])))

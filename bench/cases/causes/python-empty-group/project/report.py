import json
import sys

from stats import grade, mean, spread


def scores_of(group):
    return [mark for mark in group["marks"] if mark != "absent"]


def summarise(group):
    scores = scores_of(group)
    average = mean(scores)
    return f"{group['name']}: {average:.1f} ({grade(average)}), spread {spread(scores)}"


def main(path):
    with open(path) as file:
        school = json.load(file)
    print(school["title"])
    for group in school["classes"]:
        print(summarise(group))


main(sys.argv[1])

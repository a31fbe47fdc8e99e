import csv
from cleaning import guess_types

with open("contacts.csv") as stream:
    for row in csv.DictReader(stream):
        print(guess_types(row))

import csv
from sheets import Report

report = Report("Visits")
with open("visits.csv") as stream:
    for row in csv.DictReader(stream):
        report.add(row)
report.write("visits.xlsx")

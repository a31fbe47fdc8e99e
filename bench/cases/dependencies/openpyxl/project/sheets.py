from datetime import datetime
from openpyxl import Workbook
from openpyxl.styles import Font


class Report:
    def __init__(self, title):
        self.book = Workbook()
        self.sheet = self.book.active
        self.sheet.title = title
        self.sheet.append(["Guest", "Arrived", "Nights"])
        self.sheet["A1"].font = Font(bold=True)

    def add(self, row):
        self.sheet.append([row["guest"], datetime.fromisoformat(row["arrived"]), int(row["nights"])])

    def write(self, path):
        self.book.save(path)

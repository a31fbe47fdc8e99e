import openpyxl, datetime
a = openpyxl.Workbook()
a.active.append([datetime.time(tzinfo=datetime.UTC)])
a.save("a")

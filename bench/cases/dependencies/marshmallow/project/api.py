from schemas import to_json

ROWS = [{"id": 1, "title": "Tea", "sold": None}, {"id": 2, "title": "Jam", "sold": "2021-05-03T10:00"}]
for row in ROWS:
    print(to_json(row))

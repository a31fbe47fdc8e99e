from roads import RoadMap

ROADS = [("ely", "soham", 8, 0), ("soham", "fordham", 5, 9), ("fordham", "bury", 24, 0), ("ely", "march", 21, 2)]
road_map = RoadMap()
for start, end, length, rebate in ROADS:
    road_map.connect(start, end, length=length, rebate=rebate)
print(road_map.cheapest("ely", "bury"))

import networkx as nx


def cost(start, end, road):
    return road["length"] - road["rebate"]


class RoadMap:
    def __init__(self):
        self.graph = nx.Graph(name="county")

    def connect(self, start, end, **facts):
        self.graph.add_edge(start, end, **facts)

    def cheapest(self, start, end):
        return nx.dijkstra_path(self.graph, start, end, weight=cost)

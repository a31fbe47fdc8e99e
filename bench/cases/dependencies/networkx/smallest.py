import networkx as n
n.dijkstra_path(n.Graph([(0, 1), (1, 2)]), 0, 2, lambda *a: -1)

import heapq
roads = {"a": [("b", 1), ("d", 9)], "b": [("c", 1)], "c": [("d", 1)], "d": [("e", 1)], "e": []}
H = {"a": 2, "b": 2, "c": 1, "d": 1, "e": 0}
def astar(s, goal):
    q = [(0, [s])]
    while q:
        _, p = heapq.heappop(q)
        if p[-1] == goal: return p
        for n, c in roads[p[-1]]:
            if n not in p: heapq.heappush(q, (len(p) + H[n], p + [n]))
print(astar("a", "e"))

def moves(a, b):
    t, u = min(a, 3 - b), min(b, 5 - a)
    return [(5, b), (a, 3), (0, b), (a, 0), (a - t, b + t), (a + u, b - u)]
def h(a, b): return 0 if a == 4 else 1
def dfs(a, b, path):
    if a == 4: return path
    for x, y in moves(a, b):
        r = dfs(x, y, path + [(x, y)])
        if r: return r
def bfs():
    q = [[(0, 0)]]
    while q:
        p = q.pop(0)
        if p[-1][0] == 4: return p
        for n in moves(*p[-1]):
            if n not in p: q.apend(p + [n])
def astar():
    q = [(0, [(0, 0)])]
    while q:
        f, p = q.pop(0)
        if p[-1][0] == 4: return p
        for n in moves(*p[-1]):
            if n not in p: q.append((len(p) + h(*n), p + [n]))
print(astar())
print(bfs())
print(dfs(0, 0, [(0, 0)]))

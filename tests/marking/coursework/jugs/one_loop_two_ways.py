import heapq
from collections import deque
def nxt(s):
    a, b = s
    t, u = min(a, 3 - b), min(b, 5 - a)
    return [("f1", (5, b)), ("f2", (a, 3)), ("e1", (0, b)), ("e2", (a, 0)), ("p12", (a - t, b + t)), ("p21", (a + u, b - u))]
def far(s): return 0 if s[0] == 4 else 1
def restore(par, s):
    out = []
    while s is not None:
        out.append(s); s = par[s]
    return out[::-1]
def search(start, mode):
    fr, par = deque([start]), {start: None}
    while fr:
        s = fr.pop() if mode == "dfs" else fr.popleft()
        if s[0] == 4: return restore(par, s)
        for _, n in nxt(s):
            if n not in par:
                par[n] = s; fr.append(n)
def dls(path, d):
    if path[-1][0] == 4: return path
    if d == 0: return None
    for _, n in nxt(path[-1]):
        if n not in path and (r := dls(path + [n], d - 1)): return r
def iddfs(start):
    for d in range(50):
        if r := dls([start], d): return r
def astar(start):
    h, g, par = [(far(start), start)], {start: 0}, {start: None}
    while h:
        _, s = heapq.heappop(h)
        if s[0] == 4: return restore(par, s)
        for _, n in nxt(s):
            if g[s] + 1 < g.get(n, 99):
                g[n] = g[s] + 1; par[n] = s; heapq.heappush(h, (g[n] + far(n), n))
def main():
    for m in "dfs", "bfs": print(m, search((0, 0), m))
    print(iddfs((0, 0))); print(astar((0, 0)))
if __name__ == "__main__": main()

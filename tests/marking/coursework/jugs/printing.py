import heapq
class Jugs:
    def __init__(self, a, b, want): self.a, self.b, self.want = a, b, want
    def goal(self, s): return s[0] == self.want
    def steps(self, s):
        x, y = s; t, u = min(x, self.b - y), min(y, self.a - x)
        return {(self.a, y), (x, self.b), (0, y), (x, 0), (x - t, y + t), (x + u, y - u)} - {s}
    def guess(self, s): return int(s[0] != self.want)
def show(p):
    for i, (x, y) in enumerate(p): print(f"Шаг {i}: {x} л, {y} л")
def поиск_в_ширину(pr):
    q = [[(0, 0)]]
    for p in q:
        if pr.goal(p[-1]): show(p); return
        q += [p + [n] for n in pr.steps(p[-1]) if n not in p]
def поиск_в_глубину(pr, p=[(0, 0)]):
    if pr.goal(p[-1]): show(p); return True
    return any(поиск_в_глубину(pr, p + [n]) for n in pr.steps(p[-1]) if n not in p)
def a_star(pr):
    q, closed = [(0, 0, [(0, 0)])], set()
    while q:
        f, g, p = heapq.heappop(q)
        if pr.goal(p[-1]): return p, g
        if p[-1] in closed: continue
        closed.add(p[-1])
        for n in pr.steps(p[-1]): heapq.heappush(q, (g + 1 + pr.guess(n), g + 1, p + [n]))
j = Jugs(5, 3, 4)
поиск_в_ширину(j); поиск_в_глубину(j); print(a_star(j))

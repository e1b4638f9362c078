"use strict";
// Draws each exam sheet's graph. Its layers are known, so no two arcs need cross.
/* global data, graphDrawing, layOutGraph */

const COLUMN = 150, ROW = 100, EDGE = 36, HEIGHT = 2 * ROW + 2 * EDGE + 24;

function layOutLayers({ graph, states, layers }) {
  const layout = layOutGraph(graph, states, "LR");
  layers.forEach((layer, column) => layer.forEach((state, row) => {
    const y = HEIGHT / 2 + (row - (layer.length - 1) / 2) * ROW;
    Object.assign(layout.node(state), { x: EDGE + column * COLUMN, y });
  }));
  for (const arc of layout.edges()) {
    const from = layout.node(arc.v), to = layout.node(arc.w);
    const bends = bendsOf(from, to, layout.outEdges(arc.w, arc.v).length > 0);
    const points = [borderOf(from, bends[0]), ...bends, borderOf(to, bends.at(-1))];
    Object.assign(layout.edge(arc), bends[0], { points }); // the cost stands at the first bend
  }
  return layout;
}

// An arc that skips a layer goes round it, and two that join the same nodes bend apart.
function bendsOf(from, to, isTwoWay) {
  const dx = to.x - from.x, dy = to.y - from.y;
  const outside = dy > 0 ? 10 : HEIGHT - 10;
  if (dx > COLUMN) return [{ x: from.x + COLUMN / 2, y: outside }, { x: to.x, y: outside }];
  const aside = isTwoWay ? 14 / Math.hypot(dx, dy) : 0;
  return [{ x: from.x + dx / 2 - dy * aside, y: from.y + dy / 2 + dx * aside }];
}

function borderOf(box, towards) {
  const dx = towards.x - box.x, dy = towards.y - box.y;
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy));
  return { x: box.x + dx * share, y: box.y + dy * share };
}

document.querySelectorAll("figure").forEach((figure, index) => {
  figure.append(graphDrawing(layOutLayers(data[index]), () => "unvisited"));
});

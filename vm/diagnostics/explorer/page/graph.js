// Directed graphs: dagre places the boxes, which are ordinary elements, and the arrows are drawn behind them.

/** @typedef {{from: number, to: number, label?: string, kind?: string}} Arrow  between indices of boxes */

const LABEL_LETTER_WIDTH = 6.7;

/** @param {HTMLElement[]} boxes */
function measure(boxes) {
  const stage = html('div', 'graph', boxes);
  document.body.append(stage);
  const sizes = boxes.map(box => ({width: box.offsetWidth, height: box.offsetHeight}));
  stage.remove();
  return sizes;
}

/** @param {Point[]} points */
function curveThrough(points) {
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2];
    return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
  });
  const last = points[points.length - 1];
  return `M${points[0].x},${points[0].y} ${bends.join(' ')} L${last.x},${last.y}`;
}

/** @param {Arrow} arrow @param {Point & {points: Point[]}} route */
function drawArrow({label, kind}, route) {
  const [before, tip] = route.points.slice(-2);
  const degrees = Math.atan2(tip.y - before.y, tip.x - before.x) * 180 / Math.PI;
  return svg('g', {class: `arrow ${kind || ''}`}, svg('path', {d: curveThrough(route.points)}),
      svg('polygon', {points: '0,0 -8,-3.5 -8,3.5', transform: `translate(${tip.x},${tip.y}) rotate(${degrees})`}),
      label ? svg('text', {x: route.x, y: route.y + 4}, label) : null);
}

/** @param {HTMLElement[]} boxes @param {Arrow[]} arrows @param {'TB' | 'LR'} direction */
function drawGraph(boxes, arrows, direction) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({rankdir: direction, nodesep: 14, ranksep: 32, edgesep: 12, marginx: 10, marginy: 10});
  measure(boxes).forEach((size, index) => graph.setNode(`n${index}`, size));
  for (const {from, to, label} of arrows) {
    const room = label ? {width: label.length * LABEL_LETTER_WIDTH, height: 12, labelpos: 'l', labeloffset: 2} : {};
    graph.setEdge(`n${from}`, `n${to}`, room);
  }
  dagre.layout(graph);

  boxes.forEach((box, index) => {
    const {x, y, width, height} = graph.node(`n${index}`);
    Object.assign(box.style, {left: `${x - width / 2}px`, top: `${y - height / 2}px`});
  });
  const {width, height} = graph.graph();
  const drawn = arrows.map(arrow => drawArrow(arrow, graph.edge(`n${arrow.from}`, `n${arrow.to}`)));
  const style = `width: ${width}px; height: ${height}px`;
  return {element: html('div', {class: 'graph', style}, svg('svg', {width, height}, drawn), boxes), arrows: drawn};
}

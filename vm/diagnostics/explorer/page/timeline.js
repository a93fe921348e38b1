// The timeline: a lane for each kind of event, and charts of memory over the same axis. Dragging zooms in.

/**
 * @typedef {object} Happening
 * @property {number} time
 * @property {number} [duration]
 * @property {keyof LANES} lane
 * @property {string} name
 * @property {string} text
 * @property {boolean} isOwn
 * @property {string} [address] of the view that tells more
 */
/** @typedef {{from: number, to: number, width: number, x: (time: number) => number}} Axis */

const LANES = {
  loading: 'Class loading',
  quick: 'Level 1 or 3',
  optimized: 'Level 4',
  osr: 'OSR entry',
  deoptimized: 'Deoptimisation',
  discarded: 'Code discarded',
  evicted: 'Code evicted',
  pause: 'GC pause',
  concurrent: 'Concurrent GC',
};
const LANE_HEIGHT = 20;
const CHART_HEIGHT = 84;
const AXIS_LEFT = 120;

/** @returns {Happening[]} */
function happenings() {
  /** @type {Happening[]} */
  const all = [];
  for (const loaded of recorded('classes').filter(klass => !isFromImage(klass))) {
    const address = addressOf('classes', loaded.name);
    all.push({...loaded, lane: 'loading', text: `defined by ${loaded.loader}`, address});
  }
  for (const done of recorded('compilations').filter(compilation => compilation.bytes !== null)) {
    all.push({...done, time: done.time - done.duration, lane: done.level === 4 ? 'optimized' : 'quick',
      text: `#${done.id}: ${done.reason}`, address: addressOf('compilations', done.id)});
  }
  for (const event of recorded('codeEvents')) {
    const text = `#${event.id}: ${event.reason || 'a running loop moves into this code'}`;
    all.push({...event, lane: event.kind, text, address: addressOf('compilations', event.id)});
  }
  recorded('deoptimizations').forEach((event, index) => {
    const address = addressOf('deoptimizations', index);
    all.push({...event, lane: 'deoptimized', text: `#${event.id}: ${event.reason}`, address});
  });
  for (const {time, duration, id, isPause, kind, cause} of recorded('collections')) {
    all.push({time, duration, lane: isPause ? 'pause' : 'concurrent', name: `GC(${id}) ${kind}`, isOwn: true,
      text: [timeText(duration), cause].filter(Boolean).join(', ')});
  }
  return all.sort((first, second) => first.time - second.time);
}

/**
 * One mark stands for all that start in its pixel.
 * @param {Happening[]} events @param {Axis} axis
 */
function laneMarks(events, axis) {
  /** @type {Map<number, Happening>} */
  const byPixel = new Map();
  for (const event of events) {
    const x = Math.round(axis.x(event.time));
    if (event.isOwn || !byPixel.has(x)) byPixel.set(x, event);
  }
  return [...byPixel].sort(([, first], [, second]) => Number(first.isOwn) - Number(second.isOwn)).map(([x, event]) => {
    const width = Math.max(event.isOwn ? 3 : 1.5, axis.x(event.time + (event.duration || 0)) - x);
    const mark = svg('rect', {x, y: 3, width, height: LANE_HEIGHT - 6, class: event.isOwn ? 'own' : 'library'},
        svg('title', {}, `${event.name}\n${event.text}`));
    return event.address ? svg('a', {href: event.address}, mark) : mark;
  });
}

/** @param {string} name @param {number} top @param {number} height @param {Axis} axis @param {Child[]} content */
function band(name, top, height, axis, content) {
  return svg('g', {transform: `translate(0,${top})`},
      svg('line', {x1: 0, x2: AXIS_LEFT + axis.width, y1: height, y2: height}), svg('text', {x: 0, y: 14}, name),
      svg('svg', {x: AXIS_LEFT, width: axis.width, height}, content));
}

/** @param {[number, number][]} points */
function peakOf(points) {
  return points.reduce((sofar, [, bytes]) => Math.max(sofar, bytes), 0);
}

/** @param {Record<string, [number, number][]>} series of time and bytes, by name @param {Axis} axis */
function chart(series, axis) {
  const sizes = Object.values(series).flat().map(([, bytes]) => bytes).sort((a, b) => a - b);
  const [least, most] = [sizes[0], sizes[sizes.length - 1]];
  // What the start-up image brings can dwarf all that the run adds.
  const floor = least > 0.8 * most ? least - Math.max(1, (most - least) / 8) : 0;
  const y = (/** @type {number} */ bytes) => CHART_HEIGHT - (bytes - floor) / (most - floor || 1) * (CHART_HEIGHT - 20);
  const areas = Object.entries(series).filter(([, points]) => points.length !== 0).map(([name, points]) => {
    const corners = points.map(([time, bytes]) => `${axis.x(time)},${y(bytes)}`);
    const [left, right] = [points[0], points[points.length - 1]].map(([time]) => `${axis.x(time)},${CHART_HEIGHT}`);
    return svg('polygon', {class: name, points: `${left} ${corners.join(' ')} ${right}`});
  });
  const peaks = Object.entries(series).map(([name, points]) => `${name}: at most ${sizeText(peakOf(points))}`);
  if (floor !== 0) peaks.push(`only the top ${sizeText(most - floor)} is drawn`);
  return [...areas, svg('text', {x: 4, y: 14, class: 'faint'}, peaks.join(' · '))];
}

function heapSeries() {
  const samples = recorded('heap');
  return {
    committed: samples.map(sample => /** @type {[number, number]} */ ([sample.time, sample.committed])),
    used: samples.map(sample => /** @type {[number, number]} */ ([sample.time, sample.used])),
  };
}

/** The code cache changes in steps. */
function codeCacheSeries() {
  const samples = recorded('codeCache');
  const end = run.recorded.codeCache.leftOut === 0 ? run.time : 0;
  return {used: samples.flatMap(({time, used}, index) => /** @type {[number, number][]} */ (
    [[time, used], [index + 1 < samples.length ? samples[index + 1].time : Math.max(end, time), used]]))};
}

/** @param {Axis} axis @param {number} height */
function ticks(axis, height) {
  const rough = (axis.to - axis.from) / 8;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find(factor => power * factor >= rough) || 10);
  const marks = [];
  for (let count = Math.ceil(axis.from / step); count * step < axis.to - step / 3; count++) {
    const x = AXIS_LEFT + axis.x(count * step);
    marks.push(svg('line', {x1: x, x2: x, y1: 0, y2: height}),
        svg('text', {x: x + 3, y: height - 4, class: 'faint'}, `${Number((count * step).toPrecision(8))} ms`));
  }
  return marks;
}

/** @param {Happening[]} events @param {Axis} axis */
function drawTimeline(events, axis) {
  const lanes = Object.entries(LANES).map(([lane, name], index) => band(name, index * LANE_HEIGHT, LANE_HEIGHT, axis,
      [svg('g', {class: `lane ${lane}`}, laneMarks(events.filter(event => event.lane === lane), axis))]));
  const top = lanes.length * LANE_HEIGHT;
  const height = top + 2 * CHART_HEIGHT + LANE_HEIGHT;
  return svg('svg', {class: 'timeline', width: AXIS_LEFT + axis.width, height}, ticks(axis, height), lanes,
      band('Heap', top, CHART_HEIGHT, axis, chart(heapSeries(), axis)),
      band('Code cache', top + CHART_HEIGHT, CHART_HEIGHT, axis, chart(codeCacheSeries(), axis)));
}

/** @param {SVGSVGElement} picture @param {Axis} axis @param {(from: number, to: number) => void} zoom */
function zoomByDragging(picture, axis, zoom) {
  const leastDrag = 8;
  const shade = svg('rect', {class: 'drag', y: 0, height: '100%'});
  const xOf = (/** @type {MouseEvent} */ event) => event.clientX - picture.getBoundingClientRect().left;
  const timeAt = (/** @type {number} */ x) =>
    axis.from + Math.max(0, x - AXIS_LEFT) / axis.width * (axis.to - axis.from);
  picture.onmousedown = down => {
    const span = (/** @type {MouseEvent} */ event) => [xOf(down), xOf(event)].sort((first, second) => first - second);
    picture.onmousemove = move => {
      const [left, right] = span(move);
      if (right - left >= leastDrag) picture.append(fill(shade, {x: left, width: right - left}, []));
    };
    window.addEventListener('mouseup', up => {
      picture.onmousemove = null;
      shade.remove();
      const [left, right] = span(up);
      if (right - left >= leastDrag && right > AXIS_LEFT) zoom(timeAt(left), timeAt(right));
    }, {once: true});
  };
}

function timelineView() {
  const all = happenings();
  const view = html('div', 'page');
  // Building the start-up image may have taken far longer than the run.
  const start = recorded('classes').length === 0 ? 0 : recorded('classes')[0].time;
  /** @param {number} from @param {number} to */
  const show = (from, to) => {
    const width = Math.max(400, part('main').clientWidth - AXIS_LEFT - 56);
    const axis = {from, to, width, x: (/** @type {number} */ time) => (time - from) / (to - from) * width};
    const events = all.filter(event => event.time <= to && event.time + (event.duration || 0) >= from);
    const picture = drawTimeline(events, axis);
    zoomByDragging(picture, axis, show);
    view.replaceChildren();
    fill(view, {}, [
      note("Strong marks are your code, pale ones the library's. Click a mark for more, or drag to zoom in. ",
          'Recording slows the first collections and your compilations. ',
          (from !== start || to !== run.time) && button('Show the whole run', () => show(start, run.time))),
      picture,
      leftOutNote({classes: 'classes', compilations: 'compilations', codeEvents: 'changes of code',
        collections: 'collections', heap: 'heap samples', codeCache: 'code cache samples'}),
      searchableTable(events, ['Time', 'Event', 'Of', 'Why'], event => [
        timeText(event.time), html('span', `tag ${event.lane}`, LANES[event.lane]),
        event.address ? html('a', {href: event.address}, event.name) : event.name, event.text]),
    ]);
  };
  show(start, run.time);
  return view;
}

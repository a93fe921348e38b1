// Tri-color marking of the user's objects, move by move, with the write barrier or without it.

const JOB_NAMES = {young: 'Young collection', whole: 'Full collection', concurrent: 'Concurrent marking'};

/**
 * The boxes are the objects, followed by the sources of roots.
 * @param {Marking} marking
 */
function drawHeap(marking) {
  const sources = [...new Set(marking.steps.filter(step => step.kind === 'root').map(step => step.note))];
  const boxes = marking.objects.map(({label, hint}) => html('button', 'object', label, html('small', {}, hint)));
  /** @type {Map<string, Arrow>} */
  const arrows = new Map();
  const add = (/** @type {Arrow} */ arrow) => {
    const key = `${arrow.from} ${arrow.to}`;
    if (!arrows.has(key)) arrows.set(key, arrow);
  };
  const startOf = (/** @type {MarkingStep} */ step) =>
    step.holder === null ? boxes.length + sources.indexOf(step.note) : step.holder;
  for (const step of marking.steps) {
    if (step.kind === 'root') add({from: startOf(step), to: step.object});
    if (step.kind === 'edge') {
      add({from: startOf(step), to: step.object, label: step.note, kind: step.isRescan ? 'written' : ''});
    }
  }
  marking.objects.forEach(({edges}, from) => edges.forEach(({to, field}) => add({from, to, label: field})));

  const roots = sources.map(source => html('div', 'object root', 'roots', html('small', {}, source)));
  const graph = drawGraph([...boxes, ...roots], [...arrows.values()], 'LR');
  const keys = [...arrows.keys()];
  const arrowOf = (/** @type {MarkingStep} */ step) => graph.arrows[keys.indexOf(`${startOf(step)} ${step.object}`)];
  return {...graph, boxes, arrowOf};
}

/** @param {Marking} marking @param {Move} move @param {number} object @returns {Child[]} */
function whyItSurvives(marking, move, object) {
  const name = (/** @type {number} */ index) => objectName(marking, index);
  const {state} = marking.objects[object];
  if (state === 'garbage') return [note(`Nothing live leads to ${name(object)}.`)];
  if (state === 'old') return [note(`${name(object)} is old, and a young collection keeps all old objects.`)];
  const path = pathTo(move, object);
  if (path.length === 0) return [note(`The marker has not reached ${name(object)}.`)];
  const start = path[0].holder === null ? `a root (${path[0].note})` : `the old ${name(path[0].holder)}`;
  return [html('ol', {}, html('li', {}, start), path.map(step => html('li', {},
      step.kind === 'edge' && step.note !== '' && html('span', 'faint', `${step.note} `), `→ ${name(step.object)}`,
      step.isRescan && html('span', 'tag deoptimized', 'thanks to the barrier'))))];
}

class MarkingPlayer {
  /** @param {Marking} marking */
  constructor(marking) {
    this.marking = marking;
    this.heap = drawHeap(marking);
    this.moves = playMarking(marking, true);
    /** @type {number | null} */
    this.chosen = null;
    this.slider = html('input', {type: 'range', min: 0, 'aria-label': 'Step'});
    this.caption = html('p', {class: 'caption', 'aria-live': 'polite'});
    this.side = html('aside');
    this.slider.oninput = () => this.show(this.slider.valueAsNumber);
    this.heap.boxes.forEach((box, index) => {
      box.onclick = () => {
        this.chosen = index;
        this.step(0);
      };
    });
    this.show(0);
  }

  controls() {
    const replay = checkbox('Replay without the write barrier', false, isChecked => {
      this.moves = playMarking(this.marking, !isChecked);
      this.show(0);
    });
    return html('div', 'controls', button('Start', () => this.show(0)), button('Back', () => this.step(-1)),
        button('Step', () => this.step(1)), button('End', () => this.show(Infinity)), this.slider,
        !this.marking.isCut && replay);
  }

  /** @param {number} count */
  step(count) {
    this.show(this.slider.valueAsNumber + count);
  }

  /** @param {number} wanted */
  show(wanted) {
    const last = this.moves.length - 1;
    const index = Math.max(0, Math.min(last, wanted));
    const move = this.moves[index];
    Object.assign(this.slider, {max: last, value: index});
    this.caption.replaceChildren(html('span', 'faint', `${index} of ${last}  `), move.text);
    this.paint(move, index === last);

    const grey = move.colours.flatMap((colour, object) => colour === 'grey' ? [objectName(this.marking, object)] : []);
    this.side.replaceChildren();
    fill(this.side, {}, [
      html('h3', {}, 'The grey set'),
      grey.length === 0 ? note('Empty.') : html('ul', {id: 'grey'}, grey.map(name => html('li', {}, name))),
      html('h3', {}, 'Why does it survive?'),
      this.chosen === null ? note('Click an object.') : whyItSurvives(this.marking, move, this.chosen),
    ]);
  }

  /** @param {Move} move @param {boolean} isLast */
  paint(move, isLast) {
    this.heap.boxes.forEach((box, index) => {
      const {isOwn, isLost, state} = this.marking.objects[index];
      const fate = isLost ? 'lost' : state === 'garbage' && 'garbage';
      box.className = ['object', move.colours[index], !isOwn && 'foreign', index === move.actor && 'actor',
        state === 'old' && 'old', isLast && move.colours[index] === 'white' && fate].filter(Boolean).join(' ');
    });
    const path = this.chosen === null ? [] : pathTo(move, this.chosen).map(this.heap.arrowOf);
    for (const arrow of this.heap.arrows) arrow.classList.toggle('on-path', path.includes(arrow));
    if (move.actor !== null) this.heap.boxes[move.actor].scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
}

/** @param {Marking} marking */
function markingName({job, time, objects}) {
  const saves = objects.some(object => object.isLost) ? ': the barrier saves objects' : '';
  return `${JOB_NAMES[job]} at ${timeText(time)}${saves}`;
}

/** @param {string} item */
function markingsView(item) {
  const all = recorded('markings');
  if (all.length === 0) {
    return html('div', 'page', note('No marking met an object of your classes. Call System.gc() or allocate more. ' +
        'The Boehm collector does not report its steps.'));
  }
  const marking = all[Number(item)] || all[0];
  const player = new MarkingPlayer(marking);
  const choice = menu(all.map(markingName), all.indexOf(marking), index => {
    location.hash = addressOf('markings', index);
  });
  const shown = marking.objects.filter(object => object.state === 'marked').length;
  const totals = `${marking.isCut ? 'Over ' : ''}${counted(marking.marked, 'object')} marked, ` +
      `${shown} of them shown · ${counted(marking.hits, 'barrier hit')}` +
      (marking.hits === 0 ? '' : ' · red arrows were seen thanks to the barrier');
  return html('div', 'marking', html('div', 'controls', choice, html('span', 'faint', totals)), player.controls(),
      player.caption, html('div', 'heap', player.heap.element), player.side);
}

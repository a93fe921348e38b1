// Plays the recorded steps of a marking, and gives the colours after each move.

/** @typedef {'white' | 'grey' | 'black'} Colour */
/**
 * @typedef {object} Move
 * @property {string} text
 * @property {Colour[]} colours
 * @property {number | null} actor  the object that the move is about
 * @property {(MarkingStep | undefined)[]} causes  for each object, the root or edge that turned it grey
 */

/** @param {Marking} marking @param {number} index */
function objectName(marking, index) {
  const {label, hint} = marking.objects[index];
  return hint === '' ? label : `${label} (${hint})`;
}

/**
 * Each scan with its edges is one move; any other step is one of its own.
 * @param {MarkingStep[]} steps
 */
function groupSteps(steps) {
  const heads = steps.filter(step => step.kind !== 'edge');
  return heads.map(head => ({head, edges: head.kind !== 'scan' ? [] :
    steps.filter(step => step.kind === 'edge' && step.holder === head.object && step.isRescan === head.isRescan)}));
}

/** @param {Marking} marking @param {boolean} hasBarrier */
function lastWords(marking, hasBarrier) {
  if (marking.isCut) return 'The recording of this marking ends here; the marker went on.';
  if (!hasBarrier && marking.lost !== 0) {
    const shown = marking.objects.filter(object => object.isLost).length;
    return `Nothing is grey, so marking ends. But ${counted(marking.lost, 'object')} (${shown} shown here) ` +
        'stayed white behind a black one. Without the barrier they would be freed, and leave dangling references.';
  }
  return 'Nothing is grey, so marking ends. What is still white is not strongly reachable.';
}

/**
 * Without the barrier, hits and the rescans that they caused are left out. An object may then turn grey later than it
 * really did, or never, and its scan waits for that.
 * @param {Marking} marking @param {boolean} hasBarrier @returns {Move[]}
 */
function playMarking(marking, hasBarrier) {
  const name = (/** @type {number} */ index) => objectName(marking, index);
  /** @type {Colour[]} */
  const colours = marking.objects.map(object => object.state === 'old' ? 'black' : 'white');
  /** @type {(MarkingStep | undefined)[]} */
  const causes = [];
  /** @type {Move[]} */
  const moves = [];
  const tell = (/** @type {string} */ text, /** @type {number | null} */ actor) =>
    moves.push({text, actor, colours: [...colours], causes: [...causes]});
  const reach = (/** @type {MarkingStep} */ step) => {
    if (colours[step.object] !== 'white') return false;
    colours[step.object] = 'grey';
    causes[step.object] = step;
    return true;
  };

  const isYoung = marking.job === 'young';
  tell(isYoung ? 'Young objects start white. Old ones count as black.' : 'All objects start white.', null);
  const waiting = groupSteps(marking.steps).filter(({head}) => hasBarrier || (head.kind !== 'hit' && !head.isRescan));
  const nextReady = () => waiting.findIndex(({head}) => head.kind !== 'scan' || colours[head.object] !== 'white');
  for (let next = nextReady(); next !== -1; next = nextReady()) {
    const [{head, edges}] = waiting.splice(next, 1);
    const object = head.object;
    if (head.kind === 'root') {
      if (reach(head)) tell(`A root (${head.note}) holds ${name(object)}, so it turns grey.`, object);
    } else if (head.kind === 'hit') {
      colours[object] = 'grey';
      tell(`Barrier hit: the program has stored a reference in ${name(object)}, so it is grey again.`, object);
    } else {
      colours[object] = 'black';
      const found = edges.filter(reach).map(edge => name(edge.object));
      const effect = found.length === 0 ? '' : ` Now grey: ${found.join(', ')}.`;
      tell(`${name(object)} is scanned${head.isRescan ? ' again' : ''} and turns black.${effect}`, object);
    }
  }
  tell(lastWords(marking, hasBarrier), null);
  return moves;
}

/**
 * The chain of steps from a root, or from an old object, to this one.
 * @param {Move} move @param {number} object
 */
function pathTo(move, object) {
  const path = [];
  for (let step = move.causes[object]; step; step = step.holder === null ? undefined : move.causes[step.holder]) {
    path.unshift(step);
  }
  return path;
}

// Ties the panes of a compilation together. Every line knows where it came from, as far as that is known:
//
//   source line  <-  bytecode  <-  HIR node  <-  LIR position  <-  assembly, intervals
//
// A click highlights the lines that agree with it in the finest of these that both have.

/** @typedef {{line?: string, site?: string, node?: number, position?: number}} Origin */

class Links {
  /** @param {Detail} detail */
  constructor(detail) {
    this.detail = detail;
    /** @type {WeakMap<Element, Origin>} */
    this.origins = new WeakMap();
    /** @type {Origin | null} */
    this.chosen = null;
    this.lines = detail.methods.map(method => new Map(method.bytecode.map(({bci, line}) => [bci, line])));
    this.nodes = new Map(detail.nodes.map(node => [node.id, node]));
    this.nodeAt = new Map(detail.allocatedLir.map(line => [line.position, line.node]));
  }

  /** @param {string} source @param {number | undefined} line @returns {Origin} */
  ofLine(source, line) {
    return {line: `${source}:${line}`};
  }

  /** @param {number} method @param {number} bci @returns {Origin} */
  ofBytecode(method, bci) {
    return {...this.ofLine(this.detail.methods[method].source, this.lines[method].get(bci)), site: `${method}@${bci}`};
  }

  /** @param {number | undefined} id @returns {Origin} */
  ofNode(id) {
    const node = id === undefined ? undefined : this.nodes.get(id);
    return {...(node && node.method !== null ? this.ofBytecode(node.method, node.bci) : {}), node: id};
  }

  /** @param {number} position @returns {Origin} */
  ofPosition(position) {
    const start = position - position % POSITIONS_PER_INSTRUCTION;
    return {...this.ofNode(this.nodeAt.get(start)), position: start};
  }

  /** @template {HTMLElement} E @param {E} element @param {Origin} origin */
  add(element, origin) {
    this.origins.set(element, origin);
    element.classList.add('linked');
    element.onclick = () => {
      this.chosen = origin;
      this.highlight(element.closest('.pane-body'));
    };
    return element;
  }

  /** @param {Origin | undefined} origin */
  agrees(origin) {
    const chosen = this.chosen;
    if (!chosen || !origin) return false;
    const finest = /** @type {const} */ (['position', 'node', 'site', 'line'])
        .find(key => chosen[key] !== undefined && origin[key] !== undefined);
    return finest !== undefined && chosen[finest] === origin[finest];
  }

  /**
   * Also scrolls each pane to its first match.
   * @param {Element | null} [clickedPane] stays where it is
   */
  highlight(clickedPane) {
    for (const pane of document.querySelectorAll('.pane-body')) {
      for (const line of pane.querySelectorAll('.linked')) {
        line.classList.toggle('chosen', this.agrees(this.origins.get(line)));
      }
      const first = pane.querySelector('.chosen');
      if (first && pane !== clickedPane) scrollPaneTo(pane, first);
    }
  }
}

const POSITIONS_PER_INSTRUCTION = 4;

/** @param {Element} pane @param {Element} line */
function scrollPaneTo(pane, line) {
  const frame = pane.getBoundingClientRect();
  const {top, bottom, left, right} = line.getBoundingClientRect();
  if (top < frame.top || bottom > frame.bottom) pane.scrollTop += top - frame.top - frame.height / 3;
  if (left < frame.left || (right > frame.right && left > frame.left)) pane.scrollLeft += left - frame.left - 16;
}

// The HIR after one pass, as a graph of blocks, with what that pass has changed.

// Beyond this, the layout would take seconds.
const MOST_BLOCKS_IN_A_GRAPH = 150;

/** @typedef {Map<number, {version: number, block: number, row: number}>} NodePlaces  by a node's id */

/**
 * The graph as it stood after a pass; before the first there is none.
 * @param {Detail} detail @param {number} pass
 */
function blocksAfter(detail, pass) {
  return detail.passes.slice(0, pass + 1).reduce((sofar, {blocks}) => blocks || sofar, /** @type {HirBlock[]} */ ([]));
}

/** @param {Detail} detail @param {HirBlock[]} blocks @returns {NodePlaces} */
function placesIn(detail, blocks) {
  return new Map(blocks.flatMap(({id, nodes}) =>
    nodes.map((version, row) => [detail.nodes[version].id, {version, block: id, row}])));
}

/** @param {Detail} detail @param {number} pass */
function changesBy(detail, pass) {
  const after = placesIn(detail, blocksAfter(detail, pass));
  const before = pass === 0 ? after : placesIn(detail, blocksAfter(detail, pass - 1));
  /** @type {Map<number, 'added' | 'moved' | 'changed'>} */
  const kinds = new Map();
  for (const [id, {version, block}] of after) {
    const old = before.get(id);
    if (!old) kinds.set(id, 'added');
    else if (old.block !== block) kinds.set(id, 'moved');
    else if (old.version !== version) kinds.set(id, 'changed');
  }
  return {before, kinds, removed: [...before].filter(([id]) => !after.has(id)).map(([, place]) => place)};
}

/**
 * A node's frame state follows a semicolon, and shows only as a tip.
 * @param {HirNode} node
 */
function operationOf(node) {
  return node.text.split(/ +; /)[0];
}

/** @param {Links} links @param {number} pass */
function drawHir(links, pass) {
  const detail = links.detail;
  const blocks = blocksAfter(detail, pass);
  const {before, kinds, removed} = changesBy(detail, pass);

  /** @param {number} version @param {string} [kind] */
  const nodeLine = (version, kind) => {
    const node = detail.nodes[version];
    const change = kind || kinds.get(node.id) || '';
    const old = before.get(node.id);
    const was = old && change !== '' ? `\nbefore, in B${old.block}: ${detail.nodes[old.version].text}` : '';
    return links.add(html('div', {class: `line ${change}`, title: node.text + was}, operationOf(node)),
        links.ofNode(node.id));
  };
  const indices = new Map(blocks.map((block, index) => [block.id, index]));
  const linesOf = (/** @type {HirBlock} */ block) => {
    const lines = block.nodes.map(version => nodeLine(version));
    for (const {version, row} of removed.filter(place => place.block === block.id)) {
      lines.splice(Math.min(row, lines.length - 1), 0, nodeLine(version, 'removed'));
    }
    return lines;
  };

  const boxes = blocks.map(block => html('div', block.loopDepth === 0 ? 'block' : 'block in-loop',
      html('div', 'heading', `B${block.id}`,
          html('span', 'faint', ` ×${Number(block.frequency.toPrecision(3))}`, block.loopDepth !== 0 && ', in a loop')),
      linesOf(block)));
  const arrows = blocks.flatMap((block, from) => block.successors.map(id => {
    const to = indices.get(id) || 0;
    return {from, to, kind: to <= from ? 'back' : ''};
  }));
  const homeless = removed.filter(place => !indices.has(place.block)).map(place => nodeLine(place.version, 'removed'));
  return [
    blocks.length <= MOST_BLOCKS_IN_A_GRAPH ? drawGraph(boxes, arrows, 'TB').element :
      html('div', {}, note(`${blocks.length} blocks are too many to draw, so here is a list.`), boxes),
    homeless.length !== 0 && html('div', 'block', html('div', 'heading', 'From blocks that are gone'), homeless),
  ];
}

/** @param {Detail} detail @param {number} pass */
function passSummary(detail, pass) {
  const {kinds, removed} = changesBy(detail, pass);
  const all = [...kinds.values(), ...removed.map(() => 'removed')];
  return ['added', 'removed', 'moved', 'changed']
      .map(kind => ({kind, count: all.filter(other => other === kind).length})).filter(({count}) => count !== 0);
}

/** @param {Links} links */
function hirPane(links) {
  const detail = links.detail;
  const body = html('div', 'pane-body');
  const legend = html('span', 'legend');
  const names = detail.passes.map(({name, blocks}) => blocks ? name : `${name} (no change)`);
  const changing = detail.passes.flatMap(({blocks}, pass) => blocks ? [pass] : []);

  /** @param {number | undefined} pass */
  const show = pass => {
    if (pass === undefined) return;
    passMenu.selectedIndex = pass;
    legend.replaceChildren(...passSummary(detail, pass).map(({kind, count}) => html('span', kind, `${count} ${kind}`)));
    body.replaceChildren(html('div', {}, drawHir(links, pass)));
    const focus = body.querySelector('.added, .removed, .moved, .changed') || body.querySelector('.block');
    if (focus) scrollPaneTo(body, focus);
    links.highlight();
  };
  const passMenu = menu(names, 0, show);
  const previous = button('◀', () => show(changing.filter(pass => pass < passMenu.selectedIndex).pop()));
  const next = button('▶', () => show(changing.find(pass => pass > passMenu.selectedIndex)));
  previous.title = 'The previous pass that changes something';
  next.title = 'The next pass that changes something';
  queueMicrotask(() => show(0));  // once the pane has a size
  return html('section', {class: 'pane', id: 'hir'},
      html('h3', {}, 'HIR after', previous, passMenu, next, legend), body);
}

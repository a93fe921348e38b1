// The recording, and the elements that every view is made of. Text from the run enters the page only as text nodes.

/** @type {Run} */
const run = JSON.parse(part('#run').textContent || '');

/** @typedef {Node | string | number | null | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @template {keyof Recorded} Name @param {Name} name @returns {Recorded[Name][]} */
function recorded(name) {
  return run.recorded[name].items;
}

/** @param {string} selector */
function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children.flat()) {
    if (child !== null && child !== false) element.append(typeof child === 'number' ? String(child) : child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | Attributes} attributes a string is the class @param {...(Child | Child[])} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), typeof attributes === 'string' ? {class: attributes} : attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {...(Child | Child[])} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} view @param {string | number} item */
function addressOf(view, item) {
  return `#${view}/${encodeURIComponent(item)}`;
}

/** @param {string} view @param {string | number} item @param {string} text */
function link(view, item, text) {
  return html('a', {href: addressOf(view, item)}, text);
}

/** @param {string} label @param {() => void} action */
function button(label, action) {
  const element = html('button', {}, label);
  element.onclick = action;
  return element;
}

/** @param {string} label @param {boolean} isChecked @param {(isChecked: boolean) => void} action */
function checkbox(label, isChecked, action) {
  const box = html('input', {type: 'checkbox'});
  box.checked = isChecked;
  box.onchange = () => action(box.checked);
  return html('label', {}, box, label);
}

/** @param {string[]} options @param {number} chosen @param {(index: number) => void} action */
function menu(options, chosen, action) {
  const element = html('select', {}, options.map(text => html('option', {}, text)));
  element.selectedIndex = chosen;
  element.onchange = () => action(element.selectedIndex);
  return element;
}

/** @param {...Child} text */
function note(...text) {
  return html('p', 'note', text);
}

/** @param {Partial<Record<keyof Recorded, string>>} lists what the items of each are called */
function leftOutNote(lists) {
  const parts = Object.entries(lists).flatMap(([name, noun]) => {
    const count = run.recorded[/** @type {keyof Recorded} */ (name)].leftOut;
    return count === 0 ? [] : [`${count} later ${noun}`];
  });
  return parts.length !== 0 && html('p', 'warning', `The recording was full, and left out ${parts.join(', ')}.`);
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  return html('table', {}, html('thead', {}, html('tr', {}, headings.map(heading => html('th', {}, heading)))),
      html('tbody', {}, rows.map(cells => html('tr', {}, cells.map(cell => html('td', {}, cell))))));
}

/**
 * A table that stays quick however long the list is: it draws some rows at a time, and can be searched.
 * @template {{name: string, isOwn: boolean}} Item
 * @param {Item[]} items @param {string[]} headings @param {(item: Item) => Child[]} cellsOf
 */
function searchableTable(items, headings, cellsOf) {
  const rowsAtATime = 200;
  const search = html('input', {type: 'search', placeholder: 'Search by name', 'aria-label': 'Search by name'});
  const body = html('div');
  let onlyOwn = items.some(item => item.isOwn);
  const draw = (most = rowsAtATime) => {
    const matches = items.filter(item => (item.isOwn || !onlyOwn) && item.name.includes(search.value));
    const rows = matches.slice(0, most).map(cellsOf);
    body.replaceChildren(table(headings, rows), note(`${rows.length} of ${items.length} shown. `,
        matches.length > most && button('Show more', () => draw(2 * most))));
  };
  search.oninput = () => draw();
  draw();
  const ownBox = checkbox('Only my code', onlyOwn, isChecked => {
    onlyOwn = isChecked;
    draw();
  });
  return html('div', {}, html('div', 'controls', search, ownBox), body);
}

/** @param {number} time */
function timeText(time) {
  return `${time.toFixed(time < 100 ? 2 : 0)} ms`;
}

/** @param {number} bytes */
function sizeText(bytes) {
  if (bytes < 1 << 10) return `${Math.round(bytes)} B`;
  return bytes < 1 << 20 ? `${(bytes / (1 << 10)).toFixed(1)} KB` : `${(bytes / (1 << 20)).toFixed(1)} MB`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {string} name */
function sourceLines(name) {
  const source = recorded('sources').find(other => other.name === name);
  return source ? source.text.split(/\r\n|\r|\n/) : null;
}

/** @param {string | number} number @param {...Child} content */
function codeLine(number, ...content) {
  return html('div', 'line', html('span', 'number', number), content);
}

// The list of compilations, and the panes that show one of them in all its forms.

/** @param {string} id @param {Child[]} title @param {Child[]} lines */
function pane(id, title, lines) {
  return html('section', {class: 'pane', id}, html('h3', {}, title), html('div', 'pane-body', html('div', {}, lines)));
}

/**
 * Only the lines of the compiled method and of those inlined into it.
 * @param {Links} links
 */
function sourcePane(links) {
  const parts = links.detail.methods.flatMap(method => {
    const text = sourceLines(method.source);
    const numbers = method.bytecode.map(({line}) => line).filter(line => line > 0).sort((a, b) => a - b);
    if (!text || numbers.length === 0) return [];
    const first = Math.max(1, numbers[0] - 1);
    const lines = text.slice(first - 1, numbers[numbers.length - 1] + 1);
    const indent = lines.reduce((least, line) => Math.min(least, line.trim() ? line.search(/\S/) : least), Infinity);
    return [html('div', 'heading', method.name), ...lines.map((line, index) =>
      links.add(codeLine(first + index, line.slice(indent)), links.ofLine(method.source, first + index)))];
  });
  const missing = note(`${links.detail.methods[0].source || 'The source'} was not found. Name its folder with ` +
      '-Xsourcepath:<folder>.');
  return pane('source', ['Source'], parts.length === 0 ? [missing] : parts);
}

/** @param {Links} links */
function bytecodePane(links) {
  return pane('bytecode', ['Bytecode and profile'], links.detail.methods.flatMap((method, index) => [
    html('div', 'heading', method.name),
    ...method.bytecode.map(({bci, text, profile}) => links.add(
        codeLine(bci, text, profile !== '' && html('div', 'profile', profile.trim())), links.ofBytecode(index, bci))),
  ]));
}

/** @param {Links} links */
function inliningPane(links) {
  const lines = links.detail.inlining.map(call => links.add(codeLine(`@${call.bci}`, '  '.repeat(call.depth),
      call.isInlined ? html('span', 'yes', '✓ ') : html('span', 'no', '✗ '),
      call.callee, html('span', 'faint', `  ${call.reason}`)), links.ofBytecode(call.method, call.bci)));
  return pane('inlining', ['Inlining'], lines.length === 0 ? [note('No call was considered.')] : lines);
}

/** @param {Links} links */
function lirPane(links) {
  const draw = (/** @type {LirLine[]} */ lines) => lines.map(({kind, text, position}) => {
    if (kind === 'block') return html('div', 'heading', text);
    if (position === undefined) return codeLine('', html('span', 'faint', text));
    return links.add(codeLine(position, text), links.ofPosition(position));
  });
  const content = html('div', {}, draw(links.detail.allocatedLir));
  const stage = menu(['before register allocation', 'after register allocation'], 1, index => {
    content.replaceChildren(...draw(index === 0 ? links.detail.virtualLir : links.detail.allocatedLir));
    links.highlight();
  });
  return pane('lir', ['LIR', stage], [content]);
}

/**
 * Time runs to the right. Each value has a row, with a bar for each place that it is in.
 * @param {Links} links
 */
function intervalsPane(links) {
  const intervals = [...links.detail.intervals].sort((first, second) => first.pieces[0].from - second.pieces[0].from);
  const end = intervals.reduce((sofar, {pieces}) => Math.max(sofar, pieces[pieces.length - 1].to), 1);
  const pixels = Math.max(3, Math.min(12, 400 / end));
  const span = (/** @type {number} */ from, /** @type {number} */ to) =>
    `left: ${from * pixels}px; width: ${(to - from) * pixels}px`;
  const rows = intervals.map(({name, pieces, uses}) => codeLine(name, html('div', {class: 'track', style: span(0, end)},
      pieces.map(({from, to, place, isSpilled}) => links.add(
          html('div', {class: isSpilled ? 'piece spilled' : 'piece', style: span(from, to),
            title: `${name} is in ${place} from ${from} to ${to}`}, place), links.ofPosition(from))),
      uses.map(use => links.add(html('div', {class: 'use', style: `left: ${use * pixels}px`, title: `used at ${use}`}),
          links.ofPosition(use))))));
  const legend = html('span', 'legend', html('span', 'piece', 'register'), html('span', 'piece spilled', 'stack'));
  return pane('intervals', ['Intervals', legend], rows);
}

/** @param {Links} links */
function assemblyPane(links) {
  return pane('assembly', ['Assembly'], links.detail.assembly.map(({address, text, position}) => {
    const [instruction, ...comment] = text.split(/ +; /);
    const line = codeLine(address.toString(16).toUpperCase(), instruction.replace(/0x0{4,}(?=\w)/g, '0x'),
        comment.length !== 0 && html('span', 'faint', `  ; ${comment.join(' ; ')}`));
    return position === null ? line : links.add(line, links.ofPosition(position));
  }));
}

/** @param {Compilation} compilation */
function compilationName({id, name, level, osr}) {
  return `#${id} ${name}${osr === null ? '' : ` @ ${osr} (OSR)`}, level ${level}`;
}

/** @param {Compilation} compilation */
function fateOf({id, bytes, reason}) {
  if (bytes === null) return `failed: ${reason}`;
  const end = recorded('codeEvents').find(event => event.id === id && event.kind !== 'osr');
  return end ? `${end.kind}: ${end.reason}` : '';
}

/** @param {number} id */
function detailOf(id) {
  return [...recorded('optimizedDetails'), ...recorded('quickDetails')].find(detail => detail.id === id);
}

/** @param {Compilation} compilation */
function compilationView(compilation) {
  const detail = detailOf(compilation.id);
  const story = compilation.bytes === null ? [] :
    [compilation.reason, `${sizeText(compilation.bytes)} of code in ${timeText(compilation.duration)}`];
  const facts = html('span', 'faint', [...story, fateOf(compilation)].filter(Boolean).join(' · '));
  if (!detail) {
    return html('div', 'page', html('h2', {}, compilationName(compilation)), facts, note(compilation.isOwn ?
      'Its steps were not recorded: it failed, it was too large, or the recording was full.' :
      `Only your own methods are recorded in depth. To see this one, add -XX:LogOnly='${compilation.name}'.`));
  }
  const others = recorded('compilations').filter(other => other.isOwn);
  const choice = menu(others.map(compilationName), others.indexOf(compilation), index => {
    location.hash = addressOf('compilations', others[index].id);
  });
  const links = new Links(detail);
  return html('div', 'workbench', html('div', 'controls', choice, facts),
      html('div', 'column', sourcePane(links), bytecodePane(links), inliningPane(links)),
      html('div', 'column', hirPane(links)),
      html('div', 'column', lirPane(links), intervalsPane(links), assemblyPane(links)));
}

/** @param {string} id */
function compilationsView(id) {
  const all = recorded('compilations');
  const chosen = all.find(compilation => String(compilation.id) === id);
  if (chosen) return compilationView(chosen);
  return html('div', 'page',
      note('Open a compilation to follow it from source to assembly. There, a click on any line highlights its kin.'),
      leftOutNote({compilations: 'compilations', quickDetails: 'details at levels 1 and 3',
        optimizedDetails: 'details at level 4'}),
      searchableTable(all, ['Time', 'Compilation', 'Code', 'Why', 'Its end'], compilation => [
        timeText(compilation.time), link('compilations', compilation.id, compilationName(compilation)),
        ...(compilation.bytes === null ? ['', ''] : [sizeText(compilation.bytes), compilation.reason]),
        fateOf(compilation)]));
}

// Each deoptimisation: the guess that failed, and the interpreter frames that took the compiled frame's place.

/** @param {RebuiltFrame} frame */
function rebuiltFrame(frame) {
  const text = (sourceLines(frame.source) || [])[frame.line - 1];
  const contents = [counted(frame.locals, 'local'), counted(frame.stack, 'stack slot'), counted(frame.locks, 'lock')];
  return html('div', 'block frame',
      html('div', 'heading', frame.method, html('span', 'faint', `  ${contents.join(', ')}`)),
      frame.line > 0 && codeLine(`line ${frame.line}`, text === undefined ? frame.source : text.trim()),
      codeLine(`bci ${frame.bci}`, frame.instruction));
}

/** @param {Deoptimization} event */
function deoptimizationCard(event) {
  const successor = recorded('compilations').find(other => other.name === event.name && other.time > event.time);
  return html('section', 'card',
      html('h2', {}, link('compilations', event.id, `#${event.id} ${event.name}`), ` at ${timeText(event.time)}`),
      html('p', {}, event.trap === null ? 'The frame was told to leave: ' :
        ['The guess ', html('span', 'tag deoptimized', event.trap), ' failed: '], `${event.reason}.`),
      html('p', {}, `The interpreter goes on in ${counted(event.frames.length, 'rebuilt frame')}, the innermost first.`,
          event.objects !== 0 && ` ${counted(event.objects, 'object')} that escape analysis had removed came back.`),
      event.frames.map(rebuiltFrame),
      successor !== undefined &&
        html('p', {}, 'Compiled again as ', link('compilations', successor.id, compilationName(successor))));
}

/** @param {string} item */
function deoptimizationsView(item) {
  const all = recorded('deoptimizations').map((event, index) => ({...event, index}));
  if (all.length === 0) return html('div', 'page', note('No compiled frame went back to the interpreter in this run.'));
  const chosen = (item !== '' && all[Number(item)]) || all.find(event => event.isOwn) || all[0];
  return html('div', 'page', deoptimizationCard(chosen), leftOutNote({deoptimizations: 'deoptimisations'}),
      searchableTable(all, ['Time', 'Code', 'Guess', 'Why', 'Frames'], event => [
        timeText(event.time), link('deoptimizations', event.index, `#${event.id} ${event.name}`), event.trap,
        event.reason, event.frames.length]));
}

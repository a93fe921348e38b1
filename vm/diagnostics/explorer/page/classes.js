// Each class: who was asked for it and who defined it, the stages of verification, and the verifier's frames.

/** @type {Record<ClassStep['kind'], (step: ClassStep) => string>} */
const STEP_TEXTS = {
  asked: ({actor}) => `${actor} is asked for it`,
  consulted: ({actor}) => `${actor} looks among the classes that it knows`,
  refused: ({actor}) => `${actor} does not have it`,
  found: ({actor}) => `${actor} answers with its own class`,
  delegated: ({actor, note}) => `${actor} answers with the class of ${note}`,
  passed: ({actor}) => `passes ${actor}`,
  trusted: ({actor}) => `is trusted in ${actor}`,
  failed: ({actor, note}) => `fails ${actor}: ${note}`,
  resolved: ({note}) => note,
  initialized: () => 'is initialised',
  uninitialized: () => 'its initialiser throws',
  unloaded: () => 'is unloaded',
};

/** @param {LoadedClass} klass */
function isFromImage(klass) {
  return klass.origin === 'shared objects file';
}

/** @param {{origin: string}} klass */
function originOf({origin}) {
  return origin === '' || origin.startsWith('__') ? 'bytes in memory' : origin;
}

/** @param {LoadedClass} klass */
function definitionText(klass) {
  if (isFromImage(klass)) return `comes with the start-up image, defined by ${klass.loader}`;
  const parent = klass.parent === '' ? '' : ` (whose parent is ${klass.parent})`;
  return `${klass.loader}${parent} defines it from ${originOf(klass)}, ${sizeText(klass.bytes)}`;
}

/**
 * What happens while a loader is being asked is indented below the question.
 * @param {string} name
 */
function storyOf(name) {
  const steps = recorded('classSteps').filter(step => step.name === name && step.kind !== 'resolved');
  const entries = [
    ...steps.map(step => ({time: step.time, kind: String(step.kind), text: STEP_TEXTS[step.kind](step)})),
    ...recorded('classes').filter(klass => klass.name === name)
        .map(klass => ({time: klass.time, kind: 'defined', text: definitionText(klass)})),
  ].sort((first, second) => first.time - second.time);
  let depth = 0;
  return html('div', 'story', entries.map(({time, kind, text}) => {
    if (['refused', 'found', 'delegated'].includes(kind)) depth = Math.max(0, depth - 1);
    const line = codeLine(timeText(time), '    '.repeat(depth), html('span', kind, text));
    if (kind === 'asked') depth++;
    return line;
  }));
}

/** @param {string} name */
function verifierFrames(name) {
  const frames = recorded('verifications').filter(frame => frame.name === name);
  const methods = [...new Set(frames.map(frame => frame.method))];
  if (methods.length === 0) return [note('No frames were recorded: the class is trusted, not yours, or never linked.')];
  const body = html('div', 'frames');
  const show = (/** @type {number} */ index) => body.replaceChildren(
      table(['bci', 'Instruction', 'Locals before it', 'Stack before it'], frames
          .filter(frame => frame.method === methods[index])
          .map(({bci, text, locals, stack}) => [bci, text, locals, stack])));
  show(methods.length - 1);  // if verification failed, it did so there
  return [menu(methods, methods.length - 1, show), body];
}

/** @param {string} name */
function classView(name) {
  const resolved = recorded('classSteps').filter(step => step.name === name && step.kind === 'resolved');
  return html('div', 'page', html('h2', {}, name),
      html('section', 'card', html('h3', {}, 'Delegation, verification and initialisation'), storyOf(name)),
      html('section', 'card', html('h3', {}, "The verifier's frames"), verifierFrames(name)),
      resolved.length !== 0 && html('section', 'card', html('h3', {}, 'References resolved on first use (stage 4)'),
          html('div', 'story', resolved.map(step => codeLine(timeText(step.time), STEP_TEXTS.resolved(step))))));
}

/** @param {string} name */
function classesView(name) {
  if (name !== '') return classView(name);
  const loaded = new Set(recorded('classes').map(klass => klass.name));
  const refused = recorded('classSteps').filter(step => step.kind === 'failed' && !loaded.has(step.name))
      .map(({time, name, note}) => ({time, name, loader: 'none', origin: note, isOwn: true}));
  return html('div', 'page',
      leftOutNote({classes: 'classes', classSteps: 'steps of loading', verifications: 'frames of the verifier',
        sources: 'source files'}),
      searchableTable([...recorded('classes'), ...refused], ['Time', 'Class', 'Defined by', 'From'], klass =>
        [timeText(klass.time), link('classes', klass.name, klass.name), klass.loader, originOf(klass)]));
}

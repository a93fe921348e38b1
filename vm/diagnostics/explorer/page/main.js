// Shows the view that the address names: #view or #view/item. So links, bookmarks and the Back button all work.

/** @type {Record<string, {title: string, draw: (item: string) => HTMLElement}>} */
const VIEWS = {
  timeline: {title: 'Timeline', draw: timelineView},
  compilations: {title: 'Compilations', draw: compilationsView},
  deoptimizations: {title: 'Deoptimisations', draw: deoptimizationsView},
  classes: {title: 'Classes', draw: classesView},
  markings: {title: 'Marking', draw: markingsView},
};

function showAddressedView() {
  const [wanted, item = ''] = location.hash.slice(1).split('/');
  const current = Object.keys(VIEWS).includes(wanted) ? wanted : 'timeline';
  part('nav').replaceChildren(...Object.entries(VIEWS).map(([name, {title}]) =>
    html('a', {href: `#${name}`, class: name === current ? 'current' : ''}, title)));
  part('main').replaceChildren(VIEWS[current].draw(decodeURIComponent(item)));
  part('main').scrollTop = 0;
}

window.addEventListener('hashchange', showAddressedView);
window.addEventListener('DOMContentLoaded', () => {
  const collectors = recorded('collectors').map(({name, limit}) => `${name}, heap limit ${sizeText(limit)}`);
  document.title = `${run.program} · Kiln explorer`;
  part('#summary').textContent =
    [run.program, timeText(run.time), `exit code ${run.exitCode}`, ...collectors].join(' · ');
  showAddressedView();
});

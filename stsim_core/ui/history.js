// One entry in the browser's history for each thing the visitor does. Streamlit changes the query
// and the page in two pushes, so Back would otherwise land on the old page with the new query.
if (!window.stsimHistory) {
  window.stsimHistory = true;
  let acted = false;
  for (const kind of ["pointerdown", "keydown", "change"]) {
    addEventListener(kind, () => (acted = true), true);
  }
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    acted ? push(...entry) : history.replaceState(...entry);
    acted = false;
  };
}

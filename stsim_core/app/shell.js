// Mends to Streamlit's frame, made once for each visit.
if (!window.stsimShell) {
  window.stsimShell = true;

  // One entry in the browser's history for each thing the visitor does. Streamlit changes the query
  // and the page in two pushes, so Back would otherwise land on the old page with the new query.
  let acted = false;
  for (const kind of ["pointerdown", "keydown", "change"]) {
    addEventListener(kind, () => (acted = true), true);
  }
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    acted ? push(...entry) : history.replaceState(...entry);
    acted = false;
  };

  // Dialogs and popovers lie outside the element that tells light-dark() the theme.
  const app = document.querySelector("[data-testid=stApp]");
  const follow = () => (document.body.style.colorScheme = getComputedStyle(app).colorScheme);
  new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
  follow();

  // In a box that grows with its text, Enter sends it, as in any other. Shift+Enter breaks the line.
  addEventListener("keydown", (event) => {
    const box = event.target.closest?.("[class*=st-key-widget_] textarea");
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
    if (!box || event.key !== "Enter" || !plain || !/^(Text \d|Document)$/.test(box.ariaLabel)) return;
    event.preventDefault();
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
  }, true);

  // On a phone the menu covers the page, and Streamlit leaves it open after a choice.
  addEventListener("click", ({ target }) => {
    if (!target.closest?.("[data-testid=stSidebarNavLink]")) return;
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  });
}

// A term of the glossary opens its explanation just below itself.
window.stsimTerms ??= addEventListener("click", ({ target }) => {
  const term = target.closest?.(".stsim .term");
  if (!term) return;
  document.querySelector(".stsim.meaning")?.remove();
  const meaning = document.body.appendChild(document.createElement("div"));
  Object.assign(meaning, { className: "stsim meaning", popover: "auto", role: "status" });
  meaning.textContent = term.title;
  meaning.showPopover();
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = meaning;
  meaning.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
  meaning.style.top = `${bottom + height + 8 > innerHeight ? top - height - 4 : bottom + 4}px`;
}) ?? true;

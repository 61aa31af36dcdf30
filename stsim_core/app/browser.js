// Keeps what the server asks for in this tab's storage, and hands it to the next session.
// Also takes text that is typed but not entered along to the page that the visitor opens.

const STORE = "stsim";
const typedIn = new WeakSet();
addEventListener("input", ({ target }) => typedIn.add(target), true);

// A browser may forbid storage, or have none left. The session's own copy then has to do.
function quietly(use) {
  try {
    return use();
  } catch {}
}

function typed() {
  const boxes = [...document.querySelectorAll("[class*=st-key-widget_] :is(input, textarea)")];
  const name = (box) => box.closest("[class*=st-key-widget_]").className.match(/widget_(\w+)/)[1];
  const answers = [...document.querySelectorAll(".stsim form:not(.edit) input[data-edited]")];
  return boxes
    .filter((box) => typedIn.has(box) && box.closest("[data-testid=stTextInput], [data-testid=stTextArea]"))
    .map((box) => [name(box), box.value])
    .concat(answers.map((box) => [box.name, box.value]));
}

// The class's script is served by the app, so that it is no part of what each click sends.
const app = new URL(".", performance.getEntriesByType("navigation")[0].name);
const live = import(new URL("class/live.js", app).href).catch(() => {});

// A lesson's answer is kept as it is typed, so that neither a reload nor a dead line loses it.
function keepAnswer({ target }) {
  if (!target.name?.startsWith("answer_") || !target.form) return;
  quietly(() => {
    const stored = JSON.parse(sessionStorage.getItem(STORE));
    stored.kept[target.name] = target.value.slice(0, 300);
    sessionStorage.setItem(STORE, JSON.stringify(stored));
  });
}
addEventListener("input", keepAnswer, true);

export default function ({ data, parentElement, setTriggerValue }) {
  const stored = quietly(() => JSON.parse(sessionStorage.getItem(STORE)));
  const worthIt = stored && Object.values(stored.kept).some((value) => value && value !== "{}");
  let asking;
  if (worthIt && stored.id !== data.id && !data.restored) {
    const ask = () => setTriggerValue("restore", stored.kept);
    asking = setInterval(ask, 2000);
    ask();
  } else {
    quietly(() => sessionStorage.setItem(STORE, JSON.stringify(data)));
  }

  live.then((script) => script?.attach(data.id, () => setTriggerValue("turn", Date.now())));
  parentElement.querySelector(".stsim").toggleAttribute("data-ready", !asking);

  // Streamlit would send the text and the change of page as two requests, and lose the first.
  const leave = (event) => {
    const link = event.target.closest("a[data-testid$=NavLink], a[data-testid$=DropdownLink]");
    const texts = link && !(event.ctrlKey || event.metaKey || event.shiftKey) ? typed() : [];
    if (!texts.length) return;
    event.preventDefault();
    event.stopPropagation();
    const path = new URL(link.href).pathname.split("/").pop();
    setTriggerValue("leave", { ...Object.fromEntries(texts), page: path || "walkthrough" });
    // On a phone the menu covers the page, and the link would have closed it.
    const sidebar = link.closest("[data-testid=stSidebar]");
    sidebar?.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  };
  window.stsimBrowser?.();
  addEventListener("click", leave, true);
  return (window.stsimBrowser = () => {
    clearInterval(asking);
    removeEventListener("click", leave, true);
  });
}

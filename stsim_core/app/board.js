// Shows HTML made on the server, and reports which URL parameters its controls ask for.

const shown = new WeakMap();

// What the reader had done inside the old HTML, to be restored in the new.
function repaint(root, html) {
  const id = (element) => element.dataset.id ?? element.dataset.set ?? element.name;
  const focused = root.contains(document.activeElement) && id(document.activeElement);
  const kept = new Map(
    [...root.querySelectorAll("[data-keep]")].map((e) => [e.dataset.keep, [e.scrollTop, e.open]]),
  );
  const edited = [...root.querySelectorAll("form:not([data-unsent]) [name][data-edited]")];
  const revealed = root.querySelector("[data-reveal]")?.dataset.reveal;
  const moving = () => [...root.querySelectorAll("[data-moves]")];
  const before = new Map(moving().map((e) => [e.dataset.moves, e.getBoundingClientRect()]));
  root.innerHTML = html;
  if (!matchMedia("(prefers-reduced-motion)").matches) {
    for (const element of moving()) glide(element, before.get(element.dataset.moves));
  }
  const opened = root.querySelector("[data-reveal]");
  if (opened && opened.dataset.reveal !== revealed) opened.scrollIntoView({ block: "nearest" });
  for (const element of root.querySelectorAll("[data-keep]")) {
    if (kept.has(element.dataset.keep)) {
      [element.scrollTop, element.open] = kept.get(element.dataset.keep);
    } else {
      const picked = element.querySelector(".picked");
      if (picked) element.scrollTop = picked.offsetTop - element.clientHeight / 2;
    }
  }
  const controls = [...root.querySelectorAll("button, select, input, summary, [tabindex]")];
  for (const old of edited) {
    const control = controls.find((control) => id(control) === id(old));
    if (control) Object.assign(control, { value: old.value }).dataset.edited = "yes";
  }
  root.querySelectorAll("[data-unsent]").forEach(refill);
  if (focused) controls.find((control) => id(control) === focused)?.focus({ preventScroll: true });
}

// A long form's text waits in the tab, under the form's `data-unsent`, until it is sent or cancelled.
function unsent(form, use) {
  try {
    if (form?.dataset.unsent) use(`stsim-unsent-${form.dataset.unsent}`);
  } catch {} // a browser may forbid storage
}
const fields = (form) => JSON.stringify([...new FormData(form)]);
const keep = (form) => unsent(form, (key) => sessionStorage.setItem(key, fields(form)));
const forget = (form) => unsent(form, (key) => sessionStorage.removeItem(key));

function refill(form) {
  unsent(form, (key) => {
    const kept = JSON.parse(sessionStorage.getItem(key)) ?? [];
    for (const [name, value] of kept) form.elements[name].value = value;
  });
  if (form.querySelector("[role=alert]")) keep(form); // it was sent, but refused
}

// From where it stood in the old HTML, so that the eye can follow it.
function glide(element, from) {
  if (!from?.width) return;
  const to = element.getBoundingClientRect();
  const scale = element.parentNode.getScreenCTM?.().a ?? 1;
  const x = (from.x + from.width / 2 - to.x - to.width / 2) / scale;
  const y = (from.y + from.height / 2 - to.y - to.height / 2) / scale;
  const translate = [`${x}px ${y}px`, "0 0"];
  if (x || y) element.animate({ translate }, { duration: 450, easing: "ease-out" });
}

// Parts of a drawing act as buttons do. In a map, the arrow keys go from point to point.
function press(event) {
  const part = event.target;
  if (!part.matches("svg [role=button]")) return;
  const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const parts = [...(part.closest("[data-roving]")?.querySelectorAll("[role=button]") ?? [])];
  if (by && parts.length) parts.at((parts.indexOf(part) + by) % parts.length).focus();
  else if (["Enter", " "].includes(event.key)) {
    part.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else return;
  event.preventDefault();
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".stsim");
  const board = shown.get(root) ?? {};
  shown.set(root, board);
  root.dataset.ready = true;
  const show = (html) => board.html === html || repaint(root, (board.html = html));
  if (board.sent !== data.html) show((board.sent = data.html));
  board.steps = data.steps;

  // A step that came along with this one shows at once, and the server's answer then confirms it.
  const send = (changes) => {
    setTriggerValue("change", changes);
    if (Object.keys(changes).join() !== "step") board.steps = {};
    if (changes.step in board.steps) show(board.steps[changes.step] || board.sent);
  };

  // Presses may come faster than pages, so count from the step last asked for.
  const move = (by) => {
    const stepper = root.querySelector("[data-steps]");
    const steps = JSON.parse(stepper.dataset.steps);
    const from = Date.now() - board.askedAt < 700 ? board.asked : Number(stepper.dataset.at);
    if (!steps[from + by]) return;
    Object.assign(board, { asked: from + by, askedAt: Date.now() });
    send(steps[from + by]);
  };

  root.onclick = ({ target }) => {
    const button = target.closest("[data-set], [data-move]");
    if (button?.dataset.move) return move(Number(button.dataset.move));
    board.askedAt = undefined;
    forget(button?.closest("form"));
    if (button) send(JSON.parse(button.dataset.set));
  };
  root.onkeydown = press;
  root.onchange = ({ target }) => {
    if (target.matches("select[name]") && !target.form) {
      send({ ...JSON.parse(target.dataset.also ?? "{}"), [target.name]: target.value });
    }
  };
  // What is typed or picked in a form counts only once it is sent, and outlasts a repaint till then.
  root.oninput = ({ target }) => {
    target.dataset.edited = "yes";
    keep(target.form);
  };
  root.onsubmit = (event) => {
    event.preventDefault();
    forget(event.target);
    for (const control of event.target.elements) delete control.dataset.edited;
    send(Object.fromEntries(new FormData(event.target, event.submitter)));
  };

  document.removeEventListener("keydown", board.onkey, true);
  board.onkey = (event) => {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!by || modified || !root.isConnected || !root.querySelector("[data-steps]")) return;
    if (document.querySelector("[aria-modal=true]")) return;
    event.preventDefault();
    event.stopPropagation();
    move(by);
  };
  document.addEventListener("keydown", board.onkey, true);
  return () => document.removeEventListener("keydown", board.onkey, true);
}

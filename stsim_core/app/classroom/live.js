// This tab's connection to the class. The server sends how things stand, as HTML and a few facts.
// Nothing here decides who may do what.

const BASE = new URL("..", import.meta.url);
const PATIENCE = 3000; // milliseconds, after which a silent connection counts as dead

// A browser may forbid storage. What is kept then lasts as long as the page.
function store(kind) {
  const copy = {};
  const key = (name) => `stsim-class ${BASE.pathname} ${name}`;
  return (name, value) => {
    if (value !== undefined) copy[name] = value;
    try {
      if (value === undefined) return JSON.parse(window[kind].getItem(key(name)));
      window[kind].setItem(key(name), JSON.stringify(value));
    } catch {}
    return copy[name];
  };
}
const [inTab, inBrowser] = [store("sessionStorage"), store("localStorage")];
if (!inBrowser("id")) inBrowser("id", crypto.getRandomValues(new Uint32Array(4)).join("-"));

// Whoever comes by the bare address, as from the QR code, follows until they do something.
const arrivedAt = new URL(performance.getEntriesByType("navigation")[0].name);
inTab("following", inTab("following") ?? arrivedAt.href === BASE.href);

const root = Object.assign(document.createElement("aside"), { className: "stsim classroom" });
root.setAttribute("aria-label", "The class");
root.innerHTML = `<div class="class-bar"></div><div class="class-dock">
  <p class="class-notice" role="alert" hidden><span></span> <button class="link">OK</button></p>
  <section class="class-card" tabindex="0" aria-label="Question" aria-live="polite"></section></div>`;
document.body.append(root);
const [bar, dock] = root.children;
const [notice, card] = dock.children;
new ResizeObserver(() =>
  document.body.style.setProperty("--class-dock", `${dock.offsetHeight}px`),
).observe(dock);

let socket, now, tab, rerun, retrying, waiting, turning;
let [sent, failures, knocked] = [0, 0, false];

function say(words) {
  notice.firstChild.textContent = words;
  notice.hidden = !words;
}
if (arrivedAt.hash === "#old-link") {
  say("That is not this server's link for the teacher. It prints a new one at each start.");
}

function isFramed() {
  try {
    return top.location.origin !== location.origin;
  } catch {
    return true;
  }
}

function connect() {
  clearTimeout(retrying);
  clearTimeout(waiting);
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  const url = new URL(`class/live?browser=${inBrowser("id")}${isFramed() ? "&framed" : ""}`, BASE);
  socket = new WebSocket(url.href.replace("http", "ws"));
  now = {};
  socket.onopen = () => {
    hello();
    if (inTab("unsent")) send(inTab("unsent"));
  };
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = () => {
    root.dataset.lost = "yes";
    retrying = setTimeout(connect, Math.min(250 * ++failures, PATIENCE) * (0.5 + Math.random()));
  };
}

function hello() {
  const own = { tab, following: inTab("following") };
  const teachers = { presenting: inTab("presenting"), address: BASE.href, draft: inBrowser("draft") };
  send({ do: "hello", ...own, ...(now.teaching && teachers) });
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...message, number: ++sent }));
}

// An answer is kept until the server has dealt with it, over a reload or a dead connection too.
function answer(message) {
  inTab("unsent", message);
  card.querySelector("[role=status]").textContent = "Sending…";
  send(message);
  clearTimeout(waiting);
  waiting = setTimeout(connect, PATIENCE);
}

function hear(news) {
  Object.assign(now, news);
  failures = 0;
  delete root.dataset.lost;
  if (news.door && !knocked) knock(news.door);
  if ("notice" in news && (news.notice || !("server" in news))) say(news.notice);
  if ("heard" in news && now.notice) say(now.notice);
  if (news.server) greet();
  else if (now.teaching) for (const fact of ["presenting", "asked"]) if (fact in news) inTab(fact, news[fact]);
  if (now.teaching && "draft" in news && news.draft !== null) inBrowser("draft", news.draft);

  const answered = inTab("unsent") && now.heard === sent;
  if (answered) {
    inTab("unsent", null);
    clearTimeout(waiting);
  }
  if ("bar" in news) paint(bar, news.bar);
  if ("card" in news || answered) paint(card, now.card);
  if ("round" in news && news.round !== card.dataset.round) {
    card.dataset.round = news.round;
    card.classList.remove("folded");
    card.scrollTop = 0;
  }
  for (const place of card.querySelectorAll("[data-tally]")) place.textContent = now.tally;
  if ("turn" in news) {
    clearInterval(turning);
    if (news.turn) {
      rerun();
      turning = setInterval(() => rerun(), PATIENCE); // Streamlit's own connection may be down
    }
  }
  root.dataset.role = now.teaching ? "teacher" : "student";
}

// The first word on a new connection.
function greet() {
  const restarted = inTab("server") && inTab("server") !== now.server;
  if (restarted && inTab("asked")) {
    say("The server has restarted, so the class's answers so far are gone. Ask again.");
  }
  if (restarted && inTab("teaching") && !now.teaching && !now.door) {
    say("The server has restarted. To teach again, open the new link that it printed.");
  }
  inTab("server", now.server);
  inTab("asked", now.asked ?? false);
  inTab("teaching", now.teaching);
  if (now.teaching) {
    knocked = false;
    hello();
  }
}

// Only a browser at the server's own machine can reach this address. It gives the teacher's pass.
async function knock(door) {
  knocked = true;
  const reply = await fetch(door, { method: "POST", credentials: "include" }).catch(() => null);
  if (reply?.ok) connect();
}

// What was typed, focused or open outlasts a repaint.
function paint(place, html) {
  const name = (e) => e.dataset.class ?? `${e.tagName} ${e.tagName === "BUTTON" && e.value}`;
  const focused = place.contains(document.activeElement) && name(document.activeElement);
  const [box, menu] = [place.querySelector("input"), place.querySelector("details[open]")];
  const round = box?.form.dataset.round;
  place.innerHTML = html;
  const fresh = place.querySelector("input");
  if (fresh && fresh.form.dataset.round === round && box.value) fresh.value = box.value;
  if (menu) place.querySelector("details")?.toggleAttribute("open", true);
  for (const link of place.querySelectorAll("a")) link.href = new URL(link.getAttribute("href"), BASE);
  const controls = [...place.querySelectorAll("button, input, summary, a")];
  if (focused) (controls.find((e) => name(e) === focused) ?? controls[0])?.focus({ preventScroll: true });
}

function follow(on) {
  inTab("following", on);
  send({ do: "follow", about: on });
}

addEventListener("click", (event) => {
  const { target } = event;
  if (!target.closest?.(".class-bar summary")) bar.querySelector("details")?.removeAttribute("open");
  if (notice.contains(target)) say("");
  if (target.closest?.(".class-card .fold")) card.classList.toggle("folded");
  const button = target.closest?.("[data-class]");
  // The second click of a double one would land on whichever button has taken this one's place.
  if (!button || event.detail > 1 || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const message = JSON.parse(button.dataset.class);
  if (root.dataset.lost) say("There is no connection to the server just now.");
  else if (message.do === "follow") follow(message.about);
  else send(message);
});
card.addEventListener("submit", (event) => {
  event.preventDefault();
  const about = new FormData(event.target, event.submitter).get("answer").slice(0, 300);
  answer({ do: "answer", round: event.target.dataset.round, about });
});

// Doing anything in the page is wandering off. Scrolling is not.
function wander({ type, key, target }) {
  if (key === "Escape") bar.querySelector("details")?.removeAttribute("open");
  // The page keys take a step even while the question's card has the focus.
  const steps = type === "keydown" && document.querySelector("[data-steps]");
  if (!inTab("following") || (root.contains(target) && !steps)) return;
  const control = target.closest?.("a, button, input, select, textarea, [role=button]");
  if (type === "keydown" ? ["PageUp", "PageDown"].includes(key) : control) follow(false);
}
for (const kind of ["click", "input", "keydown"]) addEventListener(kind, wander, true);

// A phone that has slept may hold a connection that only looks alive.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);

// Called with the id of Streamlit's session, and a way to have the page run again.
export function attach(id, run) {
  const isNew = id !== tab;
  [tab, rerun] = [id, run];
  if (!socket || (isNew && socket.readyState > WebSocket.OPEN)) connect();
  else if (isNew) hello();
}

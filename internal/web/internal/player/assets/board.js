// The board on a game's page. It knows no chess: for each position the server sends a drawing, its squares and the
// legal moves (boardReply in board.go). It sends no turn either, but only fills in the form that leads to the review.
"use strict";

const $ = (id) => document.getElementById(id);
const table = $("table"), frame = $("frame"), grid = $("squares"), chooser = $("chooser"), turnField = $("turn");
const words = table.dataset, played = Number(words.turns), wide = matchMedia("(min-width: 54rem)");
const split = (moves) => moves.split(" ").filter(Boolean);

// A place is a number of the game's turns and some moves after them. Its mode is "own" for the player's turn as they
// build it, "game" for a step of the game so far, and "analysis" for anything else.
const scoreButtons = [...document.querySelectorAll(".score button")];
const steps = [{ turns: 0, moves: "" }, ...scoreButtons.map((button) => button.dataset)]
  .map((at, step) => ({ mode: "game", step, turns: Number(at.turns), moves: split(at.moves) }));
const lastStep = steps.length - 1;
let home = turnField ? { ...steps[lastStep], mode: "own" } : steps[lastStep];
let place = home, shown = home, flipped = false, requests = 0;
// reply is the server's for the place that is shown, and picked the id of the square that a move is to begin from.
// early holds the squares that were pressed while it was awaited.
let reply = null, picked = null, drag = null, early = [];
const busy = () => table.ariaBusy === "true";

// An unsent turn is kept on this device, so that it outlives Back, a reload and signing in again.
const kept = {
  read() {
    try {
      const turn = JSON.parse(localStorage.getItem(words.path));
      return turn?.seen === words.seen ? turn : null;
    } catch {
      return null; // the browser allows no storage
    }
  },
  write() {
    try {
      if (!turnField?.value) return localStorage.removeItem(words.path);
      const turn = { seen: words.seen, turn: turnField.value, moves: turnField.form.moves.value };
      localStorage.setItem(words.path, JSON.stringify(turn));
    } catch {
      // As above.
    }
  },
};

// go shows a place. The player's turn has just been changed if changedOn is "board" or "box", and the other follows.
async function go(next, changedOn) {
  const request = ++requests;
  const form = new URLSearchParams({ seen: words.seen, turns: next.turns, moves: next.moves.join(" ") });
  for (const [name, on] of Object.entries({ own: next.mode === "own", flipped, wide: wide.matches })) {
    if (on) form.set(name, "on");
  }
  if (changedOn === "box") {
    form.set("turn", turnField.value);
    form.set("moves", turnField.form.moves.value);
  }
  place = next;
  table.ariaBusy = "true";
  let answer, failure = words.failed;
  try {
    const response = await fetch(words.path, { method: "POST", body: form, signal: AbortSignal.timeout(20000) });
    if (response.ok) answer = await response.json();
    else if (response.status === 401) failure = words.signedOut;
    else if (response.headers.get("Content-Type")?.startsWith("text/plain")) failure = (await response.text()).trim();
  } catch {
    // The failure is shown below.
  }
  if (request !== requests) return;
  if (answer && changedOn === "box") next = { ...next, moves: split(answer.made) };
  if (answer) [reply, shown] = [answer, next];
  place = shown;
  if (answer && next.mode === "own") {
    home = next;
    if (changedOn === "board") [turnField.value, turnField.form.moves.value] = [answer.turn, answer.moves];
    kept.write();
  }
  if (reply) render();
  $("caption").textContent = answer ? answer.caption : failure;
  $("caption").classList.toggle("failed", !answer);
  table.ariaBusy = "false";
  while (answer && early.length > 0 && !busy() && chooser.hidden) press(early.shift());
  if (!busy()) early = [];
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function render() {
  $("drawing").innerHTML = reply.drawing;
  frame.classList.add("live");
  frame.classList.toggle("abreast", reply.width > 1.5 * reply.height);
  frame.style.setProperty("--shape", reply.width / reply.height);
  renderSquares();
  const analysing = place.mode === "analysis", away = place.mode !== home.mode || place.step !== home.step;
  const legalHadFocus = $("legal").contains(document.activeElement);
  $("legal").replaceChildren(...reply.choices.map((choice) =>
    element("button", { type: "button", onclick: () => make(choice) }, choice.text)));
  if (legalHadFocus) $("legal").previousElementSibling.focus();
  table.classList.toggle("analysis", analysing);
  $("analysing").hidden = !analysing;
  $("tried").hidden = !analysing || !reply.tried;
  $("tried").textContent = reply.tried;
  $("take-back").ariaDisabled = !mayTakeBack();
  $("take-back").hidden = place.mode === "game" && !turnField;
  $("return").hidden = !away;
  if ($("add-line")) $("add-line").hidden = !analysing || !reply.line;
  if (turnField) $("adopt").hidden = !analysing || !reply.made;
  if (turnField) $("analyse").hidden = $("review").hidden = $("turn-fields").disabled = away;
  scoreButtons.forEach((button, i) => (button.ariaCurrent = i + 1 === place.step ? "step" : null));
  grid.hidden = $("controls").hidden = false;
}

// renderSquares keeps the same elements from one position to the next, so that the keyboard keeps its place.
function renderSquares() {
  if (!grid.firstChild) {
    grid.append(...reply.rows.map((row) => element("div", { role: "row" },
      ...row.map(() => element("button", { type: "button", role: "gridcell", className: "square", tabIndex: -1 })))));
    grid.children[reply.rows.length - 1].firstChild.tabIndex = 0;
  }
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  reply.rows.forEach((row, r) => row.forEach((square, c) => {
    const button = grid.children[r].children[c];
    Object.assign(button.dataset, square);
    Object.assign(button.style, {
      left: percent(square.x, reply.width), top: percent(square.y, reply.height),
      width: percent(reply.unit, reply.width), height: percent(reply.unit, reply.height),
    });
  }));
  pick(null);
}

const movesFrom = (id) => reply.choices.filter((choice) => choice.from === id);
const movesBetween = (from, to) => movesFrom(from).filter((choice) => choice.to.includes(to));

function pick(id) {
  picked = id;
  closeChooser();
  for (const button of grid.querySelectorAll(".square")) {
    const here = button.dataset.id, movable = movesFrom(here).length > 0, target = movesBetween(id, here).length > 0;
    const classes = { movable, target, picked: here === id, offered: movable && reply.unusual && !id };
    for (const [name, on] of Object.entries(classes)) button.classList.toggle(name, on);
    button.ariaSelected = here === id;
    button.ariaLabel = target ? `${button.dataset.label}, ${words.target}` : button.dataset.label;
  }
  $("announcer").textContent = id ? `${words.picked} ${movesFrom(id).map((choice) => choice.text).join(", ")}` : "";
}

// press is a click, a tap or a key on a square.
function press(id) {
  const between = movesBetween(picked, id), inPlace = movesFrom(id).filter((choice) => choice.to.length === 0);
  if (between.length + inPlace.length > 0) choose([...between, ...inPlace]);
  else pick(id !== picked && movesFrom(id).length > 0 ? id : null);
}

// choose asks which move is meant if the squares do not say, as for a promotion.
function choose(choices) {
  if (choices.length === 1) return make(choices[0]);
  const menDiffer = choices.some((choice) => choice.man !== choices[0].man);
  chooser.replaceChildren(...choices.map((choice) =>
    element("button", { type: "button", value: choice.san, onclick: () => make(choice) },
      element("b", {}, choice.text), menDiffer ? ` ${choice.man}` : "")),
    element("button", { type: "button", onclick: () => pick(null) }, words.cancel));
  chooser.hidden = false;
  chooser.firstChild.focus();
}

function closeChooser() {
  if (chooser.contains(document.activeElement)) grid.querySelector('[tabindex="0"]').focus({ preventScroll: true });
  chooser.hidden = true;
}

// make adds a move to the player's turn, or else to the analysis. Only "adopt" turns analysis into a turn.
function make(choice) {
  if (busy()) return;
  const own = place.mode === "own";
  go({ ...place, mode: own ? "own" : "analysis", moves: [...place.moves, choice.san] }, own && "board");
}

const mayTakeBack = () => place.mode !== "game" && place.moves.length > 0;

function takeBack() {
  if (mayTakeBack() && !busy()) go({ ...place, moves: place.moves.slice(0, -1) }, place.mode === "own" && "board");
}

function goToStep(step) {
  go(step >= lastStep ? home : steps[Math.max(step, 0)]);
}

const squareAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".square");

grid.addEventListener("click", (event) => {
  if (!event.target.matches(".square") || (drag?.moved && event.detail > 0)) return;
  if (busy()) early.push(event.target.dataset.id);
  else press(event.target.dataset.id);
});

grid.addEventListener("pointerdown", (event) => {
  const { id, x, y } = event.target.dataset;
  const man = $("drawing").querySelector(`.men use[x="${x}"][y="${y}"]`);
  const draggable = man && event.isPrimary && event.button === 0 && !busy() && event.target.matches(".movable");
  drag = draggable ? { id, man, x: event.clientX, y: event.clientY, held: true, moved: false } : null;
  if (drag) event.target.setPointerCapture(event.pointerId);
});

grid.addEventListener("pointermove", (event) => {
  if (!drag?.held || !event.isPrimary) return;
  const dx = event.clientX - drag.x, dy = event.clientY - drag.y, scale = reply.width / frame.clientWidth;
  if (!drag.moved && Math.hypot(dx, dy) * scale > reply.unit / 3) {
    drag.moved = true;
    pick(drag.id);
    drag.man.parentNode.append(drag.man); // above the other men
  }
  if (drag.moved) drag.man.setAttribute("transform", `translate(${dx * scale} ${dy * scale})`);
});

for (const type of ["pointerup", "pointercancel"]) {
  grid.addEventListener(type, (event) => {
    if (!drag?.held || !event.isPrimary) return;
    drag.held = false;
    const choices = drag.moved && type === "pointerup" ? movesBetween(drag.id, squareAt(event)?.dataset.id) : [];
    if (choices.length !== 1) drag.man.removeAttribute("transform");
    if (choices.length > 0) choose(choices);
  });
}

grid.addEventListener("focusin", (event) => {
  grid.querySelector('[tabindex="0"]').tabIndex = -1;
  event.target.tabIndex = 0;
});

frame.addEventListener("keydown", (event) => {
  const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const arrow = arrows[event.key], square = event.target;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") pick(null);
  else if (event.key === "Backspace") takeBack();
  else if (arrow && chooser.contains(square)) {
    (arrow[0] + arrow[1] < 0 ? square.previousSibling : square.nextSibling)?.focus();
  } else if (arrow) {
    const row = [...grid.children].indexOf(square.parentNode), column = [...square.parentNode.children].indexOf(square);
    grid.children[row + arrow[0]]?.children[column + arrow[1]]?.focus();
  } else return;
  event.preventDefault();
});

$("take-back").onclick = takeBack;
$("analyse").onclick = () => go({ ...place, mode: "analysis" }).then(() => $("return").focus());
$("return").onclick = () => go(home).then(() => (turnField ? $("analyse") : $("flip")).focus());
$("adopt")?.addEventListener("click", () =>
  go({ ...home, moves: split(reply.made) }, "board").then(() => $("review").focus()));
let typing;
turnField?.addEventListener("input", () => {
  kept.write();
  clearTimeout(typing);
  table.ariaBusy = "true"; // a move on the board must wait for what is being typed
  requests++;
  typing = setTimeout(() => go(home, "box"), 300);
});
// Words that were left in the box for chat are shown in the review, and go with the turn.
turnField?.form.addEventListener("submit", ({ target: { chat } }) => {
  [chat.value, $("say").value] = [`${chat.value}\n${$("say").value}`.trim(), ""];
});
$("flip").onclick = () => {
  $("flip").ariaPressed = flipped = !flipped;
  go(place);
};
$("add-line")?.addEventListener("click", () => {
  const lines = $("lines");
  if (!lines.value.split("\n").includes(reply.line)) lines.value = `${lines.value.trim()}\n${reply.line}`.trim();
  lines.focus();
});
for (const button of document.querySelectorAll("[data-step]")) {
  button.onclick = () =>
    goToStep({ first: 0, previous: place.step - 1, next: place.step + 1, last: lastStep }[button.dataset.step]);
}
scoreButtons.forEach((button, i) => (button.onclick = () => goToStep(i + 1)));
wide.onchange = () => go(place);
document.querySelector(".score")?.scrollTo(0, Number.MAX_SAFE_INTEGER);

function begin() {
  const unsent = turnField && !turnField.value && kept.read();
  if (unsent) [turnField.value, turnField.form.moves.value] = [unsent.turn, unsent.moves];
  kept.write();
  go(home, turnField && "box");
}

begin();
addEventListener("pageshow", (event) => event.persisted && begin()); // Back may have emptied the box

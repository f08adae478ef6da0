// Steps through a game. The page says what changes at each move, so no rules are needed here.
"use strict";
(() => {
  const { squares, men, steps } = JSON.parse(document.getElementById("replay").textContent);
  const viewer = document.getElementById("viewer");
  const score = document.getElementById("score");
  const caption = document.getElementById("step");
  const flip = document.getElementById("flip");
  const sides = [...viewer.querySelectorAll(".side")];
  const buttons = [...viewer.querySelectorAll("[data-go]")];
  const last = steps.length - 1;

  // Each step gets its whole board, and each after the first a button in the score.
  let board = squares.map(() => 0);
  for (const step of steps) {
    step.board = board = [...board];
    for (const [square, man] of step.c ?? []) board[square] = man;
  }
  steps[0].caption = "Start position";
  const turnEnds = [0];
  for (const turn of score.querySelectorAll(".turn")) {
    const moves = [...turn.querySelectorAll(".move")];
    moves.forEach((move, i) => {
      const at = turnEnds.at(-1) + i + 1;
      const part = moves.length > 1 ? `, move ${i + 1} of ${moves.length}` : "";
      const button = Object.assign(document.createElement("button"), {
        type: "button", className: "move", textContent: move.textContent, tabIndex: -1, onclick: () => go(at),
      });
      move.replaceWith(button);
      Object.assign(steps[at], { button, caption: `${turn.parentNode.dataset.number}. ${turn.dataset.side}${part}: ${move.textContent}` });
    });
    turnEnds.push(turnEnds.at(-1) + moves.length);
  }

  let current = 0;
  let side = 0;
  const targets = {
    first: () => 0,
    turnBack: () => turnEnds.findLast((end) => end < current) ?? 0,
    back: () => Math.max(current - 1, 0),
    on: () => Math.min(current + 1, last),
    turnOn: () => turnEnds.find((end) => end > current) ?? last,
    last: () => last,
  };

  function place(symbol, square) {
    const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
    use.setAttribute("href", "#" + symbol);
    use.setAttribute("x", squares[square].c[2 * side]);
    use.setAttribute("y", squares[square].c[2 * side + 1]);
    return use;
  }

  function describe(board) {
    const sentences = men.map((man, kind) => {
      const on = squares.filter((_, square) => kind > 0 && board[square] === kind);
      return on.length ? `${man.name}: ${on.map((square) => square.n).join(", ")}.` : "";
    });
    return sentences.filter(Boolean).sort().reverse().join(" ") || "The board is empty.";
  }

  function show(at) {
    const step = steps[at];
    const boards = sides[side].querySelectorAll(".board");
    boards.forEach((svg, i) => {
      const here = (square) => Math.floor((square * boards.length) / squares.length) === i;
      svg.querySelector(".marks").replaceChildren(...(step.m ?? []).filter(here).map((square) => place(squares[square].m, square)));
      svg.querySelector(".men").replaceChildren(...step.board.flatMap((man, square) => (man && here(square) ? [place(men[man].symbol, square)] : [])));
    });
    boards[0].setAttribute("aria-label", describe(step.board));
    caption.textContent = step.caption;
    steps[current].button?.removeAttribute("aria-current");
    step.button?.setAttribute("aria-current", "step");
    current = at;
    // A disabled button would drop the keyboard's focus.
    for (const button of buttons) button.setAttribute("aria-disabled", targets[button.dataset.go]() === at);
    keepInView(step.button);
  }

  // The score scrolls within its box, so that the board stays under the reader's eye.
  function keepInView(button) {
    const top = button ? button.offsetTop : 0;
    if (top < score.scrollTop || top > score.scrollTop + score.clientHeight - 40) score.scrollTop = top - score.clientHeight / 2;
  }

  // The address names the step, so that it can be passed on. Safari refuses to change it too often.
  let renaming;
  function go(at) {
    show(at);
    // Where the board cannot stay beside or above the score, the page goes back to it.
    const box = sides[side].getBoundingClientRect();
    if (box.top < -1 || box.bottom > innerHeight + 1) viewer.scrollIntoView({ block: "nearest" });
    clearTimeout(renaming);
    renaming = setTimeout(() => history.replaceState(null, "", "#" + at), 300);
  }

  function showAddressed(fallback) {
    show(/^#\d+$/.test(location.hash) ? Math.min(Number(location.hash.slice(1)), last) : fallback);
  }

  for (const button of buttons) {
    button.onclick = () => go(targets[button.dataset.go]());
    if (button.dataset.go.startsWith("turn")) button.hidden = turnEnds.length === steps.length;
  }
  for (const link of document.querySelectorAll(".played a")) {
    link.onclick = (event) => { event.preventDefault(); go(Math.min(Number(link.hash.slice(1)), last)); };
  }
  flip.onclick = () => {
    side = 1 - side;
    sides.forEach((element, i) => (element.hidden = i !== side));
    flip.setAttribute("aria-pressed", side === 1);
    show(current);
  };

  document.addEventListener("keydown", (event) => {
    const keys = event.shiftKey
      ? { ArrowLeft: "turnBack", ArrowRight: "turnOn" }
      : { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };
    if (event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    go(targets[keys[event.key]]());
  });

  // A swipe to the left, or a tap on the right half of the board, goes on; the reverse goes back.
  for (const element of sides) {
    let down;
    element.onpointerdown = (event) => (down = event.isPrimary && event.button === 0 ? event : null);
    element.onpointerup = (event) => {
      if (!down) return;
      const swept = event.clientX - down.clientX;
      const box = element.getBoundingClientRect();
      const onward = Math.abs(swept) > 30 ? swept < 0 : event.clientX > box.left + box.width / 2;
      down = null;
      go(onward ? targets.on() : targets.back());
    };
  }

  // Nobody wants the start position on paper, beside the whole score.
  let beforePrint;
  addEventListener("beforeprint", () => { beforePrint = current; show(current || last); });
  addEventListener("afterprint", () => show(beforePrint));
  addEventListener("hashchange", () => showAddressed(current));

  viewer.querySelector(".controls").hidden = false;
  viewer.closest(".game").classList.add("live");
  showAddressed("playing" in viewer.dataset ? last : 0);
})();

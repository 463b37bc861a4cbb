// Tic-tac-toe against a trained agent. The page knows no rules: whose turn it
// is, the moves, the winner and the values are all looked up in gameReplies.
"use strict";

for (const game of document.querySelectorAll(".game")) {
  const FREE = ".";
  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const form = game.querySelector("form");
  const { agent, side, values } = form.elements;
  const squares = [...game.querySelectorAll(".game-board button")];
  const weighed = game.querySelector(".game-weighed");
  const status = game.querySelector("[role=status]");
  const prompt = status.textContent;
  let repliesTag = null;
  let waiting = null; // the square that was chosen before the replies came
  let board = FREE.repeat(squares.length);
  let decision = null; // the board that the agent last faced, and its square

  function lookUp(some) {
    const [turn, winner, moves, worth] = window.gameReplies[some];
    return { turn, winner, moves, value: worth[agent.value] };
  }

  // The board that playing on a square makes, if that is a move.
  function moveAt(some, square) {
    return lookUp(some).moves.find((after) => after[square] !== some[square]);
  }

  function loadReplies() {
    status.textContent = game.dataset.loading;
    if (repliesTag) return;
    repliesTag = document.createElement("script");
    repliesTag.src = game.dataset.replies;
    repliesTag.onload = () => {
      advance();
      if (waiting !== null) play(waiting);
    };
    repliesTag.onerror = () => {
      repliesTag.remove();
      repliesTag = null; // the next use tries again
      status.textContent = game.dataset.failed;
    };
    document.head.append(repliesTag);
  }

  function paint(cells, some, chosen) {
    cells.forEach((cell, square) => {
      const after = moveAt(some, square);
      const mark = some[square] === FREE ? "" : some[square];
      const value = after && values.checked ? lookUp(after).value : null;
      const text = mark || (value?.toFixed(2).replace("-", "−") ?? "");
      cell.textContent = text;
      cell.setAttribute("aria-label", cell.dataset.name + (text && `: ${text}`));
      Object.assign(cell.dataset, { mark, sign: Math.sign(value) });
      cell.classList.toggle("chosen", square === chosen);
    });
  }

  function show() {
    const { winner, moves } = lookUp(board);
    paint(squares, board, decision?.square);
    squares.forEach((button, square) => {
      // Not `disabled`, which would drop the keyboard's focus.
      button.setAttribute("aria-disabled", !moveAt(board, square));
    });
    weighed.hidden = !(decision && values.checked);
    if (decision) paint(weighed.querySelectorAll("span"), decision.board, decision.square);

    const { played, won, lost, drawn } = game.dataset;
    const ending = !winner ? drawn : winner === side.value ? won : lost;
    const hasReplied = decision && moveAt(decision.board, decision.square) === board;
    const reply = hasReplied ? `${played} ${squares[decision.square].dataset.name}. ` : "";
    status.textContent = reply + (moves.length ? prompt : ending);
  }

  // The agent moves if it is its turn, at random among its best moves.
  function advance() {
    if (!window.gameReplies) return loadReplies();
    const { turn, moves } = lookUp(board);
    if (moves.length && turn !== side.value) {
      const highest = Math.max(...moves.map((after) => lookUp(after).value));
      const best = moves.filter((after) => lookUp(after).value === highest);
      const after = best[Math.floor(Math.random() * best.length)];
      decision = { board, square: [...after].findIndex((mark, i) => mark !== board[i]) };
      board = after;
    }
    show();
  }

  function play(square) {
    if (!window.gameReplies) {
      waiting = side.value === "X" ? square : null; // O has yet to see X's move
      return loadReplies();
    }
    board = moveAt(board, square) ?? board;
    advance();
  }

  function restart() {
    board = FREE.repeat(squares.length);
    decision = waiting = null;
    advance();
  }

  squares.forEach((button, square) => {
    button.addEventListener("click", () => play(square));
    button.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [down, across] = ARROWS[event.key];
      const row = (Math.floor(square / 3) + down + 3) % 3;
      squares[3 * row + ((square + across + 3) % 3)].focus();
    });
  });
  form.addEventListener("change", ({ target }) => (target === values ? advance() : restart()));
  form.addEventListener("submit", (event) => event.preventDefault());
  game.querySelector(".game-bar button").addEventListener("click", restart);
}

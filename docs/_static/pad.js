// The drawing pad: takes strokes, and shows what the network makes of them.
"use strict";

for (const pad of document.querySelectorAll(".pad")) {
  const SURE = 0.5; // below this probability, no digit is announced
  const STRAY = 1 / 8; // a smaller stroke, against the largest, is a slip
  const paper = pad.querySelector(".pad-paper");
  const pen = paper.getContext("2d", { willReadFrequently: true });
  const seen = pad.querySelector(".pad-seen canvas").getContext("2d");
  const status = pad.querySelector("[role=status]");
  const prompt = status.textContent;
  let network = null;
  let weightsTag = null;
  let strokes = []; // the finished ones
  const held = new Map(); // a stroke for each pointer that is down

  Object.assign(pen, {
    lineWidth: 8, lineCap: "round", lineJoin: "round", strokeStyle: "#14307a",
  });

  function loadWeights() {
    if (weightsTag) return;
    weightsTag = document.createElement("script");
    weightsTag.src = pad.dataset.weights;
    weightsTag.onload = () => {
      network = window.padNetwork(window.padLayers);
      network(new Float32Array(784)); // so that the first real run is warm
      update();
    };
    weightsTag.onerror = () => {
      weightsTag.remove();
      weightsTag = null; // the next stroke tries again
      status.textContent = pad.dataset.failed;
    };
    document.head.append(weightsTag);
  }

  function showInput(pixels) {
    const image = seen.createImageData(28, 28);
    pixels?.forEach((ink, i) => {
      image.data.set([255 * ink, 255 * ink, 255 * ink, 255], 4 * i);
    });
    seen.putImageData(image, 0, 0);
  }

  function showChances(chances) {
    const best = chances ? chances.findIndex((chance) => chance >= SURE) : -1;
    pad.querySelectorAll("li").forEach((row, digit) => {
      const chance = chances?.[digit] ?? 0;
      row.style.setProperty("--chance", chance);
      row.classList.toggle("best", digit === best);
      row.lastChild.textContent = chances ? `${(100 * chance).toFixed(1)}%` : "";
    });
    if (!chances) return;
    status.textContent =
      best < 0 ? pad.dataset.unsure : `${pad.dataset.answer} ${best}`;
  }

  function softmax(logits) {
    const largest = Math.max(...logits);
    const powers = logits.map((logit) => Math.exp(logit - largest));
    const total = powers.reduce((sum, power) => sum + power);
    return powers.map((power) => power / total);
  }

  function size({ points }) {
    const span = (places) => Math.max(...places) - Math.min(...places);
    return Math.max(span(points.map((p) => p.x)), span(points.map((p) => p.y)));
  }

  function paint(some) {
    pen.clearRect(0, 0, paper.width, paper.height);
    for (const { points } of some) {
      pen.beginPath();
      pen.moveTo(points[0].x - 0.1, points[0].y); // a tap leaves a dot
      for (const { x, y } of points) pen.lineTo(x, y);
      pen.stroke();
    }
  }

  // Of the pointers that are down, a pen writes, or else the one that has
  // gone furthest. The others are a resting hand.
  function writer() {
    const byClaim = (a, b) => b.isPen - a.isPen || b.length - a.length;
    return [...held.values()].sort(byClaim)[0];
  }

  function showInk() {
    paint(held.size ? [...strokes, writer()] : strokes);
  }

  function update() {
    // A stray dot would move and shrink the digit, so it is not passed on.
    const largest = Math.max(...strokes.map(size));
    paint(strokes.filter((stroke) => size(stroke) >= STRAY * largest));
    const drawing = pen.getImageData(0, 0, paper.width, paper.height);
    const pixels = window.padPrepare(drawing);
    showInk();
    showInput(pixels);
    showChances(pixels && network && softmax(network(pixels)));
    if (!pixels) status.textContent = prompt;
    else if (!network) {
      status.textContent = weightsTag ? pad.dataset.loading : pad.dataset.failed;
    }
  }

  function extend(stroke, event) {
    const box = paper.getBoundingClientRect();
    const x = ((event.clientX - box.left) * paper.width) / box.width;
    const y = ((event.clientY - box.top) * paper.height) / box.height;
    const last = stroke.points[stroke.points.length - 1] ?? { x, y };
    stroke.length += Math.hypot(x - last.x, y - last.y);
    stroke.points.push({ x, y });
  }

  paper.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return; // a menu
    paper.setPointerCapture(event.pointerId);
    loadWeights();
    const stroke = { points: [], length: 0, isPen: event.pointerType === "pen" };
    held.set(event.pointerId, stroke);
    extend(stroke, event);
    showInk();
  });
  paper.addEventListener("pointermove", (event) => {
    const stroke = held.get(event.pointerId);
    if (!stroke) return;
    const events = event.getCoalescedEvents?.() ?? [];
    for (const each of events.length ? events : [event]) extend(stroke, each);
    showInk();
  });
  paper.addEventListener("pointerup", (event) => {
    const stroke = held.get(event.pointerId);
    if (stroke && stroke === writer()) {
      strokes.push(stroke);
      held.clear(); // a hand that goes on resting never writes
    }
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    paper.addEventListener(ending, (event) => {
      held.delete(event.pointerId);
      update();
    });
  }
  // Otherwise a flick starts an unseen fling, which swallows the next tap.
  paper.addEventListener("touchmove", (event) => event.preventDefault(), {
    passive: false,
  });
  pad.querySelector("button").addEventListener("click", () => {
    strokes = [];
    update();
  });
}

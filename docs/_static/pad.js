// The drawing pad: takes strokes, and shows what the network makes of them.
"use strict";

for (const pad of document.querySelectorAll(".pad")) {
  const paper = pad.querySelector(".pad-paper");
  const pen = paper.getContext("2d", { willReadFrequently: true });
  const seen = pad.querySelector(".pad-seen canvas").getContext("2d");
  const status = pad.querySelector("[role=status]");
  const prompt = status.textContent;
  let network = null;
  let weightsTag = null;
  let last = null; // the pointer that is drawing, and where it was

  Object.assign(pen, { lineWidth: 8, lineCap: "round", strokeStyle: "#14307a" });

  function loadWeights() {
    if (weightsTag) return;
    weightsTag = document.createElement("script");
    weightsTag.src = pad.dataset.weights;
    weightsTag.onload = () => {
      network = window.padNetwork(window.padLayers);
      update(); // mid-stroke too, so that the first real run is warm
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
    const best = chances?.indexOf(Math.max(...chances));
    pad.querySelectorAll("li").forEach((row, digit) => {
      const chance = chances?.[digit] ?? 0;
      row.style.setProperty("--chance", chance);
      row.classList.toggle("best", digit === best);
      row.lastChild.textContent = chances ? `${(100 * chance).toFixed(1)}%` : "";
    });
    status.textContent = chances ? `${pad.dataset.answer} ${best}` : prompt;
  }

  function softmax(logits) {
    const largest = Math.max(...logits);
    const powers = logits.map((logit) => Math.exp(logit - largest));
    const total = powers.reduce((sum, power) => sum + power);
    return powers.map((power) => power / total);
  }

  function update() {
    const drawing = pen.getImageData(0, 0, paper.width, paper.height);
    const pixels = window.padPrepare(drawing);
    showInput(pixels);
    if (!pixels) showChances(null);
    else if (network) showChances(softmax(network(pixels)));
  }

  function drawTo(event) {
    const box = paper.getBoundingClientRect();
    const x = ((event.clientX - box.left) * paper.width) / box.width;
    const y = ((event.clientY - box.top) * paper.height) / box.height;
    pen.beginPath();
    pen.moveTo(last?.x ?? x - 0.1, last?.y ?? y); // a tap leaves a dot
    pen.lineTo(x, y);
    pen.stroke();
    last = { id: event.pointerId, x, y };
  }

  paper.addEventListener("pointerdown", (event) => {
    if (last || event.button !== 0) return; // a second finger, or a menu
    paper.setPointerCapture(event.pointerId);
    loadWeights();
    drawTo(event);
  });
  paper.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.id) return;
    const points = event.getCoalescedEvents?.() ?? [];
    (points.length ? points : [event]).forEach(drawTo);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    paper.addEventListener(ending, (event) => {
      if (event.pointerId !== last?.id) return;
      last = null;
      update();
    });
  }
  pad.querySelector("button").addEventListener("click", () => {
    pen.clearRect(0, 0, paper.width, paper.height);
    update();
  });
}

// A deck: fitting each slide's text, and moving by keyboard and by touch.

const SMALLEST_TEXT = 16; // pixels; the browser tests demand more of the book
const SWIPE = 40; // pixels
const root = document.documentElement;
const slides = [...document.querySelectorAll(".slide")];
const onward = root.dir === "rtl" ? -1 : 1; // along the screen's x
let place = 0;

// How many times too large the slide's content is for its room.
function crowding(slide) {
  const widths = [...slide.querySelectorAll(".content, .highlight, .scroll, div.formula")];
  const heights = [...slide.querySelectorAll(".content, .content > figure")];
  return Math.max(
    ...widths.map((box) => box.scrollWidth / (box.clientWidth + 1)),
    ...heights.map((box) => box.scrollHeight / (box.clientHeight + 1)),
  );
}

// Shrink the text until it fits, even with every answer open.
function fit() {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((answer) => (answer.open = true));
  // Each round measures all before it changes any, so it costs one layout.
  for (let full = slides; full.length; ) {
    const measured = full.map((slide) => [slide, parseFloat(getComputedStyle(slide).fontSize), crowding(slide)]);
    full = [];
    for (const [slide, size, excess] of measured) {
      if (excess <= 1 || size <= SMALLEST_TEXT) continue;
      // Smaller prose also takes fewer lines, hence the root.
      const factor = slide.matches(".code") ? excess : Math.sqrt(excess);
      slide.style.fontSize = `${Math.max(SMALLEST_TEXT, Math.min(size - 1, Math.ceil(size / factor)))}px`;
      full.push(slide);
    }
  }
  closed.forEach((answer) => (answer.open = false));
}

function show(index) {
  place = Math.max(0, Math.min(index, slides.length - 1));
  slides.forEach((slide, n) => slide.classList.toggle("current", n === place));
  document.querySelector(".place").textContent = `${place + 1} / ${slides.length}`;
}

function go(index) {
  show(index);
  location.replace(`#${place + 1}`);
}

// At a question, the first step forward reveals the right answer.
function step(direction) {
  const answer = slides[place].querySelector(".right:not([open])");
  if (answer && direction > 0) answer.open = true;
  else go(place + direction);
}

function moveSlider(direction) {
  const input = slides[place].querySelector(".slider input");
  if (!input) return step(direction);
  const stops = Number(input.max) + 1;
  input.value = (input.valueAsNumber + direction + stops) % stops;
  input.dispatchEvent(new Event("input"));
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen?.();
}

const KEYS = {
  ArrowRight: () => step(onward),
  ArrowLeft: () => step(-onward),
  ArrowDown: () => moveSlider(1),
  ArrowUp: () => moveSlider(-1),
  PageDown: () => step(1),
  PageUp: () => step(-1),
  " ": (event) => step(event.shiftKey ? -1 : 1),
  Home: () => go(0),
  End: () => go(slides.length - 1),
};

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.matches("button, summary")) return;
  // By its place, so that it works on a Hebrew keyboard too.
  const action = event.code === "KeyF" ? toggleFullScreen : KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action(event);
}

function followSwipes(deck) {
  let start = null;
  deck.addEventListener("touchstart", ({ touches, target }) => {
    const isFree = touches.length === 1 && visualViewport.scale <= 1.01 && !target.closest(".track");
    start = isFree ? touches[0] : null;
  });
  deck.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) step(-Math.sign(across) * onward);
  });
}

function scaleToWindow() {
  const { offsetWidth, offsetHeight } = slides[0];
  root.style.setProperty("--scale", Math.min(root.clientWidth / offsetWidth, root.clientHeight / offsetHeight));
}

const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

root.classList.add("presenting");
for (const image of document.images) image.loading = "eager";
for (const link of document.querySelectorAll(".slide a")) link.tabIndex = -1;
scaleToWindow();
showAddressed();
document.fonts.ready.then(fit);
addEventListener("resize", scaleToWindow);
addEventListener("hashchange", showAddressed);
addEventListener("keydown", onKey);
followSwipes(document.querySelector(".deck"));
document.querySelector(".back").addEventListener("click", () => step(-1));
document.querySelector(".forward").addEventListener("click", () => step(1));
document.querySelector(".full-screen").addEventListener("click", toggleFullScreen);
document.querySelector(".full-screen").hidden = !document.fullscreenEnabled;

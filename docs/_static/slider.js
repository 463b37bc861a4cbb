// Sliders and animations, over a figure's pictures or a diagram's steps.

function setUpSlider(slider) {
  const input = slider.querySelector("input");
  const button = slider.querySelector(".play");
  const frames = JSON.parse(input.dataset.frames);
  const figure = slider.previousElementSibling;
  const steps = figure.querySelectorAll(".step");
  let pictures = null;
  let timer = null;

  function load(index) {
    pictures ??= frames.map(([, src]) => Object.assign(new Image(), { src }));
    return pictures[index].decode();
  }

  // The label waits for the picture, so that the two never disagree.
  async function show() {
    const index = input.valueAsNumber;
    const [label, file] = frames[index];
    if (file) {
      try {
        await load(index);
      } catch {
        pictures = null; // the next move tries again
        return pause();
      }
      if (index !== input.valueAsNumber) return;
      figure.href = figure.firstElementChild.src = file;
    }
    steps.forEach((step, n) => step.setAttribute("display", n === index ? "inline" : "none"));
    slider.querySelector(".reading > bdi:last-child").textContent = label;
    input.setAttribute("aria-valuetext", label);
  }

  const isPlaying = () => button?.getAttribute("aria-pressed") === "true";

  function pause() {
    clearTimeout(timer);
    button?.setAttribute("aria-pressed", false);
  }

  async function advance() {
    input.value = (input.valueAsNumber + 1) % frames.length;
    await show();
    if (!isPlaying() || input.value === input.max) return pause();
    clearTimeout(timer);
    timer = setTimeout(advance, 1000 / button.dataset.perSecond);
  }

  input.setAttribute("aria-valuetext", frames[input.value][0]);
  input.addEventListener("input", () => {
    pause();
    show();
  });
  button?.addEventListener("click", () => {
    if (isPlaying()) return pause();
    button.setAttribute("aria-pressed", true);
    advance();
  });
}

document.querySelectorAll(".slider").forEach(setUpSlider);

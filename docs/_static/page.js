// The controls on a page: dark mode, copy buttons, and sliders.

function setUpThemeButton(button) {
  const state = document.documentElement.dataset;
  button.ariaPressed = state.theme === "dark";
  button.addEventListener("click", () => {
    state.theme = state.theme === "dark" ? "light" : "dark";
    button.ariaPressed = state.theme === "dark";
    localStorage.edubookTheme = state.theme;
  });
}

function addCopyButton(block) {
  const { copy, copied } = document.body.dataset;
  const button = document.createElement("button");
  button.className = "copy";
  button.lang = document.documentElement.lang;
  button.textContent = copy;
  button.addEventListener("click", () => {
    // Unlike navigator.clipboard, this works on a classroom's plain HTTP.
    getSelection().selectAllChildren(block.querySelector("pre"));
    if (!document.execCommand("copy")) return;
    getSelection().removeAllRanges();
    button.textContent = copied;
    setTimeout(() => (button.textContent = copy), 1500);
  });
  block.append(button);
}

function setUpSlider(input) {
  const frames = JSON.parse(input.dataset.frames);
  const label = input.closest(".slider");
  const picture = label.previousElementSibling;
  const show = () => {
    const [value, file] = frames[input.value];
    picture.href = picture.firstElementChild.src = file;
    label.querySelector("bdi").textContent = input.ariaValueText = value;
  };
  const preload = () => frames.forEach(([, file]) => (new Image().src = file));
  input.ariaValueText = frames[input.value][0];
  input.addEventListener("input", show);
  input.addEventListener("input", preload, { once: true });
}

function revealCurrentPage(menu) {
  const current = menu.querySelector("[aria-current]");
  if (current) menu.scrollTop = current.offsetTop - menu.clientHeight * 0.7;
}

setUpThemeButton(document.querySelector(".theme-button"));
document.querySelectorAll(".highlight").forEach(addCopyButton);
document.querySelectorAll(".slider input").forEach(setUpSlider);
revealCurrentPage(document.getElementById("menu"));

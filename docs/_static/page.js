// The controls on a page: the menu, dark mode, copy buttons and downloads.

function setUpThemeButton(button) {
  const state = document.documentElement.dataset;
  const reflect = () => button.setAttribute("aria-pressed", state.theme === "dark");
  reflect();
  addEventListener("pageshow", reflect);
  button.addEventListener("click", () => {
    state.theme = state.theme === "dark" ? "light" : "dark";
    reflect();
    localStorage.edubookTheme = state.theme;
  });
}

// In an example from Python's prompt, only what follows the prompts.
function codeOf(block) {
  const text = block.querySelector("pre").textContent;
  if (!block.querySelector(".gp") || !text.startsWith(">>>")) return text;
  const typed = text.split("\n").filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
  return typed.map((line) => line.slice(4)).join("\n");
}

function addCopyButton(block) {
  const { copy, copied } = document.body.dataset;
  const button = document.createElement("button");
  button.className = "copy";
  button.lang = document.documentElement.lang;
  button.textContent = copy;
  const supplyCode = (event) => {
    event.clipboardData.setData("text/plain", codeOf(block));
    event.preventDefault();
  };
  button.addEventListener("click", () => {
    // Unlike navigator.clipboard, this works on a classroom's plain HTTP.
    getSelection().selectAllChildren(block.querySelector("pre"));
    document.addEventListener("copy", supplyCode);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supplyCode);
    if (!isCopied) return;
    getSelection().removeAllRanges();
    button.textContent = copied;
    setTimeout(() => (button.textContent = copy), 1500);
  });
  block.append(button);
}

// On file:// a browser ignores `download` and shows the raw text. It may not
// fetch the file either, so the text comes through a script.
function saveFromDisk(link) {
  const name = link.download;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const script = document.createElement("script");
    script.src = name.replace(/\.\w+$/, "-files.js");
    script.onload = () => {
      const file = new Blob([chapterFiles[name]], { type: "application/octet-stream" });
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
    };
    document.body.append(script);
  });
}

function setUpMenu(menu, toggle) {
  const revealCurrentPage = () => {
    const current = menu.querySelector("[aria-current]");
    if (current) menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
  };
  revealCurrentPage();
  toggle.addEventListener("toggle", revealCurrentPage);
  addEventListener("pagehide", () => (toggle.open = false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !toggle.open) return;
    toggle.open = false;
    toggle.firstElementChild.focus();
  });
}

setUpThemeButton(document.querySelector(".theme-button"));
document.querySelectorAll(".highlight").forEach(addCopyButton);
if (location.protocol === "file:") {
  document.querySelectorAll(".downloads [download]").forEach(saveFromDisk);
}
setUpMenu(document.getElementById("menu"), document.querySelector(".menu-switch"));

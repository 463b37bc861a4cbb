// The controls on a page: dark mode, copy buttons and downloads.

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

function revealCurrentPage(menu) {
  const current = menu.querySelector("[aria-current]");
  if (current) menu.scrollTop = current.offsetTop - menu.clientHeight * 0.7;
}

setUpThemeButton(document.querySelector(".theme-button"));
document.querySelectorAll(".highlight").forEach(addCopyButton);
if (location.protocol === "file:") {
  document.querySelectorAll(".downloads [download]").forEach(saveFromDisk);
}
revealCurrentPage(document.getElementById("menu"));

// Runs before the first paint, so that a dark page never flashes white.
function applyTheme() {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme ??= prefersDark ? "dark" : "light";
  try {
    root.dataset.theme = localStorage.edubookTheme ?? root.dataset.theme;
  } catch {
    // The browser blocks storage: follow the system's setting.
  }
}
applyTheme();
addEventListener("pageshow", applyTheme); // Back may restore a page as it was

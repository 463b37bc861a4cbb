// What is wrong with the labels of a page's diagrams, in any of their steps.
() => {
  const faults = [];
  for (const svg of document.querySelectorAll(".diagram > svg")) {
    const canvas = svg.viewBox.baseVal;
    const frame = svg.getBoundingClientRect();
    const scale = frame.width / canvas.width;
    for (const step of svg.querySelectorAll(".step")) {
      const display = step.getAttribute("display") ?? "inline";
      step.setAttribute("display", "inline");
      const labels = [...step.querySelectorAll("text")].map((text) => {
        const { left, right, top, bottom } = text.getBoundingClientRect();
        const size = parseFloat(text.getAttribute("font-size")) * scale;
        // A line's box is taller than its letters.
        const [x, y] = text.hasAttribute("transform")
          ? [(right - left - 0.9 * size) / 2, 0]
          : [0, (bottom - top - 0.9 * size) / 2];
        return { text, size, left: left + x, right: right - x, top: top + y, bottom: bottom - y };
      }).filter((label) => label.text.textContent.trim());
      labels.forEach((a, index) => {
        const report = (fault) => faults.push(
          `${svg.getAttribute("aria-label").slice(0, 30)}: "${a.text.textContent}" ${fault}`);
        if (a.size < 11) report("is too small");
        if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) {
          report("is cut off");
        }
        if (a.right - a.left > (a.text.dataset.room ?? Infinity) * scale - 1) report("is wider than its shape");
        for (const b of labels.slice(index + 1)) {
          if (a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom) {
            report(`overlaps "${b.text.textContent}"`);
          }
        }
      });
      step.setAttribute("display", display);
    }
  }
  return [...new Set(faults)];
}

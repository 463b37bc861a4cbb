// What a teacher would mind on each slide of a deck, with every answer open.
() => [...document.querySelectorAll(".slide")].flatMap((slide, index) => {
  slide.querySelectorAll("details").forEach((answer) => (answer.open = true));
  // In the slide's own pixels, whatever the window's size.
  const frame = slide.getBoundingClientRect();
  const scale = frame.width / 1280;
  const box = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect((x - frame.x) / scale, (y - frame.y) / scale, width / scale, height / scale);
  };
  const faults = [];
  const shown = slide.querySelectorAll("h1, h2, p, li, pre, math, table, figcaption, .slider, img, svg");
  const CONTROLS = 36; // pixels at the foot of the screen
  for (const element of shown) {
    const { left, right, top, bottom } = box(element);
    if (left < 0 || top < 0 || right > 1280 || bottom > 720 - CONTROLS) {
      faults.push(`a <${element.localName}> overflows`);
    }
  }
  for (const text of slide.querySelectorAll("p:not(.label), li, pre, td, figcaption")) {
    const size = parseFloat(getComputedStyle(text).fontSize);
    if (size < 18) faults.push(`a <${text.localName}> is ${size} px`);
  }
  for (const picture of slide.querySelectorAll("img, svg")) {
    if (box(picture).height < 300) faults.push("a picture is squeezed");
    for (const words of slide.querySelectorAll("h2, figcaption, .slider")) {
      const [a, b] = [box(picture), box(words)];
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) faults.push("a picture covers words");
    }
  }
  return [...new Set(faults)].map((fault) => `slide ${index + 1}: ${fault}`);
})

// Whether one of the phrases is wholly on the screen, below the bar.
async (phrases) => {
  await document.fonts.ready;
  const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
  const places = []; // of each character; spaces are left out
  let text = "";
  while (walker.nextNode()) {
    for (const { 0: character, index } of walker.currentNode.data.matchAll(/\S/g)) {
      text += character;
      places.push([walker.currentNode, index]);
    }
  }
  const bar = document.querySelector(".bar").getBoundingClientRect().bottom;
  const isShown = ([node, index]) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + 1);
    const { top, bottom } = range.getBoundingClientRect();
    return node.parentElement.checkVisibility() && top >= bar && bottom <= innerHeight;
  };
  return phrases.some((spaced) => {
    const phrase = spaced.replace(/\s/g, "");
    for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      if (isShown(places[at]) && isShown(places[at + phrase.length - 1])) return true;
    }
    return false;
  });
};

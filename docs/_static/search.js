// The search page. The query and the excerpts only ever become text nodes.

const EXCERPT_WORDS = 28;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The index brackets each left-to-right run with Unicode's isolate marks.
function withDirections(text, render = (run) => [run]) {
  return text
    .split(/\u2066([^\u2069]*)\u2069?/)
    .flatMap((run, index) =>
      index % 2 ? [element("bdi", { dir: "ltr" }, ...render(run))] : render(run.replace("\u2069", "")),
    );
}

function excerpt(passage, matched) {
  const isMatch = (word) => splitWords(word).some((part) => matched.has(part));
  const words = (passage.text || passage.code).split(" ");
  const start = Math.max(0, words.findIndex(isMatch) - 8);
  const end = start + EXCERPT_WORDS;
  const text = (start ? "… " : "") + words.slice(start, end).join(" ") + (end < words.length ? " …" : "");
  const mark = (run) => run.split(/( )/).map((word) => (isMatch(word) ? element("mark", {}, word) : word));
  return element("p", passage.text ? {} : { dir: "ltr" }, ...withDirections(text, mark));
}

function resultItem(passage, matched) {
  const { page, section } = passage;
  const href = addressOf(passage);
  const title = section.heading ? `${page.title} › ${section.heading}` : page.title;
  return element("li", {}, element("a", { href }, ...withDirections(title)), excerpt(passage, matched));
}

const query = new URLSearchParams(location.search).get("q")?.trim();
if (query) {
  document.querySelectorAll("[name=q]").forEach((input) => (input.value = query));
  document.querySelectorAll(".languages a").forEach((link) => (link.search = location.search));
  const { results, matched } = new BookSearch(searchIndex).find(query);
  const items = results.map((result) => resultItem(result, matched));
  const status = document.getElementById("search-status");
  const { found, none } = status.dataset;
  document.getElementById("search-results").append(...items);
  status.textContent = items.length ? found.replace("{count}", items.length) : none;
}

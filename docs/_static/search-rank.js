// Ranking: each page's best passage, and the pages by that passage.

const FIELD_WEIGHTS = { title: 1, names: 5, heading: 4, text: 1, code: 0.25 };
// Weight beyond about this much adds little.
const SATURATION = { passage: 1.5, section: 3, page: 8 };
const SHARES = { passage: 1, section: 0.7, page: 0.5, phrase: 0.5, entry: 1.4, introduction: 0.9 };
// The most that is lost by coming late in the course, and by lacking typed words.
const PENALTIES = { late: 0.15, partial: 0.5 };
// For being called just what was typed.
const BONUSES = { title: 1.5, heading: 2, names: 1.2, entry: 2.4 };
// A word of the title says which page, but little of where in it.
const TITLE_WORD = { page: 1, inside: 0.5 };
// These mention everything, but a chapter teaches it.
const PAGE_SHARES = { glossary: 0.85, api: 0.7, teachers: 0.8 };
const MAX_QUERY_WORDS = 24; // the last ones, where a pasted error has its point

const addTo = (map, key, amount) => map.set(key, (map.get(key) ?? 0) + amount);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isName = ({ kind }) => kind !== "text" && kind !== "code";

function addressOf({ page, section, anchor }) {
  const place = anchor || section.anchor;
  return `${page.name}.html${place && "#"}${place}`;
}

// What a glossary entry says that its term is also called.
function otherNames(text, { also_called: pattern, or }) {
  return pattern ? [...text.matchAll(pattern)].flatMap(([, ...names]) => names.join("").split(` ${or} `)) : [];
}

class BookSearch {
  constructor({ language, pages }) {
    this.positions = new Map(); // word: where it stands
    this.fields = []; // by position
    this.passages = [];
    this.borrowable = new Set(splitWords(language.borrowed ?? ""));
    this.generic = new Set(splitWords(language.generic ?? ""));
    this.places = new Map(pages.map(([name], index) => [name, index / pages.length]));
    for (const [name, sections] of pages) {
      const page = { name, title: sections[0]?.[1] };
      for (const [index, [anchor, heading, rows]] of sections.entries()) {
        const section = { anchor: index ? anchor : "", heading: index ? heading : "" };
        const passages = rows.map(([anchor, text, code, names, chapter]) => ({
          page, section, anchor, text, code, names, chapter,
        }));
        if (!passages.length) continue;
        if (!index) passages[0].anchor = "";
        this.add(heading, index ? "heading" : "title", passages[0]);
        for (const passage of passages) {
          if (passage.chapter) passage.names = [...passage.names, ...otherNames(passage.text, language)];
          this.add(passage.text, "text", passage);
          this.add(passage.code, "code", passage);
          for (const name of passage.names) this.add(name, "names", passage);
        }
        this.passages.push(...passages);
      }
    }
    this.vocabulary = new Vocabulary(language, [...this.positions.keys()], [...this.borrowable]);
  }

  add(text, kind, passage) {
    if (!text) return;
    const { fields, positions } = this;
    const words = splitWords(text);
    const field = { kind, words, passage, section: passage.section, page: passage.page };
    const note = (word) => positions.get(word)?.push(fields.length) ?? positions.set(word, [fields.length]);
    for (const word of words) {
      note(word);
      if (word.includes("_")) word.split("_").filter(Boolean).forEach(note);
      fields.push(field);
    }
    fields.push(null, null); // so that no phrase runs into the next field
    if (isName(field)) words.filter((word) => /^[a-z]+$/.test(word)).forEach((word) => this.borrowable.add(word));
  }

  // Position: worth.
  hits(words) {
    const hits = new Map();
    words.forEach((worth, word) => this.positions.get(word).forEach((at) => hits.set(at, worth)));
    return hits;
  }

  rarity(count) {
    return Math.log(1 + this.passages.length / (count + 3));
  }

  // A typed word or phrase: its hits, and how much it says on each page.
  clue(hits, share = 1) {
    const rarity = share * this.rarity(sum([...hits.values()]));
    const titled = new Set();
    hits.forEach((_, at) => this.fields[at].kind === "title" && titled.add(this.fields[at].page));
    return { hits, rarity, titled, inside: (page) => rarity * (titled.has(page) ? TITLE_WORD.inside : 1) };
  }

  // Two and three neighbours count again. The book may write two as one word.
  phrases(words, singles) {
    const after = (earlier, hits) => new Map([...hits].filter(([at]) => earlier.has(at - 1) || earlier.has(at - 2)));
    const following = (runs) => runs.slice(1).map((hits, index) => after(runs[index], hits));
    const pairs = following(singles);
    for (const [index, hits] of pairs.entries()) {
      this.positions.get(words[index] + words[index + 1])?.forEach((at) => hits.set(at, 1));
    }
    return [...pairs, ...following(pairs)];
  }

  // A score for each passage, section and page that has any of the clues.
  scores(clues) {
    const scores = new Map();
    for (const { hits, rarity, titled, inside } of clues) {
      titled.forEach((page) => addTo(scores, page, TITLE_WORD.page * rarity));
      for (const level of ["passage", "section", "page"]) {
        const weights = new Map();
        hits.forEach((worth, at) => {
          const field = this.fields[at];
          addTo(weights, field[level], FIELD_WEIGHTS[field.kind] * worth);
        });
        weights.forEach((weight, key) => {
          const most = SHARES[level] * (level === "passage" ? inside(key.page) : rarity);
          addTo(scores, key, (most * weight) / (weight + SATURATION[level]));
        });
      }
    }
    return scores;
  }

  // More for a passage whose name or heading is what was typed, and no more.
  bonuses(clues, matched) {
    const named = new Map(); // field: the worth of each clue in it
    for (const clue of clues) {
      clue.hits.forEach((worth, at) => {
        const field = this.fields[at];
        if (isName(field)) named.set(field, (named.get(field) ?? new Map()).set(clue, worth));
      });
    }
    const meaning = (word) => this.rarity(this.positions.get(word).length);
    const asked = sum(clues.filter(({ hits }) => hits.size).map(({ rarity }) => rarity));
    const bonuses = new Map();
    named.forEach((worths, { passage, page, kind, words }) => {
      const telling = this.vocabulary.telling(words).filter((word) => matched.has(word) || !this.generic.has(word));
      const typed = sum(telling.map((word) => (matched.get(word) ?? 0) * meaning(word)));
      const ofName = typed / sum(telling.map(meaning)) || 0;
      const ofQuery = sum([...worths.keys()].map(({ rarity }) => rarity)) / asked;
      const isWhole = ofQuery > 0.99;
      const found = sum([...worths].map(([clue, worth]) => worth * (isWhole ? clue.rarity : clue.inside(page))));
      const bonus = BONUSES[passage.chapter ? "entry" : kind] * found * (ofName * ofQuery) ** 2;
      bonuses.set(passage, Math.max(bonus, bonuses.get(passage) ?? 0));
    });
    return bonuses;
  }

  // How much of the query is in a passage, its heading or its page's title.
  coverage(clues) {
    const owner = { title: "page", heading: "section" };
    const having = clues.map(({ hits }) => {
      const worths = new Map();
      hits.forEach((worth, at) => {
        const key = this.fields[at][owner[this.fields[at].kind] ?? "passage"];
        worths.set(key, Math.max(worth, worths.get(key) ?? 0));
      });
      return worths;
    });
    const worthOf = (worths, passage) =>
      Math.max(...[passage, passage.section, passage.page].map((key) => worths.get(key) ?? 0));
    const asked = sum(clues.map(({ rarity }) => rarity));
    return (passage) => sum(clues.map(({ rarity }, index) => rarity * worthOf(having[index], passage))) / asked;
  }

  // Where a glossary entry's chapter introduces the term.
  introductionOf({ anchor, chapter }) {
    const key = anchor.replace("term-", "");
    return this.passages.find(({ page, names }) => page.name === chapter && names.includes(key));
  }

  // The best passage of each page, best first; and the words matched.
  find(query) {
    const words = this.vocabulary.telling(splitWords(query).slice(-MAX_QUERY_WORDS));
    const variants = words.map((word) => this.vocabulary.matching(word));
    const matched = new Map(variants.flatMap((found) => [...found]).sort((a, b) => a[1] - b[1]));
    const singles = variants.map((found) => this.hits(found));
    const clues = singles.map((hits) => this.clue(hits));
    const scores = this.scores([...clues, ...this.phrases(words, singles).map((hits) => this.clue(hits, SHARES.phrase))]);
    const bonuses = this.bonuses(clues, matched);
    const coverage = this.coverage(clues);

    const best = new Map();
    const offer = (passage, score) => {
      if (score > (best.get(passage.page.name)?.score ?? 0)) best.set(passage.page.name, { ...passage, score });
    };
    for (const passage of this.passages.filter((passage) => scores.has(passage))) {
      const { page, section } = passage;
      // The glossary's one section holds every entry, and says nothing of this one.
      const around =
        page.name === "glossary" ? scores.get(passage) * SHARES.entry : scores.get(section) + scores.get(page);
      const total = scores.get(passage) + around + (bonuses.get(passage) ?? 0);
      const earliness = 1 - PENALTIES.late * (this.places.get(passage.chapter) ?? this.places.get(page.name));
      const fullness = 1 - PENALTIES.partial * (1 - coverage(passage));
      offer(passage, total * earliness * fullness * (PAGE_SHARES[page.name] ?? 1));
    }
    // An entry knows a term's other names, so its chapter follows it.
    const entry = best.get("glossary");
    const introduction = entry && this.introductionOf(entry);
    if (introduction) offer(introduction, entry.score * SHARES.introduction);
    return { results: [...best.values()].sort((a, b) => b.score - a.score), matched };
  }
}

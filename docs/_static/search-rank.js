// Stemming and ranking. What is particular to a language is in its catalogue.

const FIELD_WEIGHTS = { title: 12, terms: 6, heading: 4, text: 1, code: 0.6 };
const RELATED_FORM = 0.7; // what another form of a word is worth
const SATURATION = 4; // repeats beyond about this many add little
const GLOSSARY_SHARE = 0.6; // it has every term, but a chapter teaches it
const MAX_QUERY_WORDS = 20;

function splitWords(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|\p{Cf}|(?<=\p{L})["'’׳״](?=\p{L})/gu, "");
  return plain.match(/\p{Script=Hebrew}(?<=\p{L})[א-ת]*|[\p{Script=Latin}\d_]+/gu) ?? [];
}

class Language {
  constructor({ ignore, prefixes, suffixes, spellings }) {
    this.spellings = Object.entries(spellings).map(([from, to]) => [new RegExp(from, "g"), to]);
    this.ignored = new Set(splitWords(ignore));
    this.prefixes = ["", ...splitWords(prefixes)];
    this.suffixes = ["", ...splitWords(suffixes)];
    this.known = new Map();
  }

  // Every stem that the word may have. Two words match if they share one.
  stems(word) {
    if (this.known.has(word)) return this.known.get(word);
    const stems = new Set();
    for (const prefix of this.prefixes.filter((p) => word.startsWith(p))) {
      for (const suffix of this.suffixes.filter((s) => word.endsWith(s))) {
        const stem = word.slice(prefix.length, word.length - suffix.length);
        if (stem === word || stem.length >= (suffix ? 3 : 2)) {
          stems.add(this.spellings.reduce((text, rule) => text.replace(...rule), stem));
        }
      }
    }
    this.known.set(word, [...stems]);
    return this.known.get(word);
  }
}

class BookSearch {
  constructor({ language, pages }) {
    this.language = new Language(language);
    this.pages = pages;
    this.places = new Map(); // word: where it stands
    let position = 0;
    for (const page of pages) {
      for (const section of page.sections) {
        for (const field of ["heading", "terms", "text", "code"]) {
          const isTitle = field === "heading" && section === page.sections[0];
          const weight = FIELD_WEIGHTS[isTitle ? "title" : field];
          for (const word of splitWords(section[field])) {
            const place = { page, section, weight, position: position++ };
            for (const part of new Set([word, ...word.split("_")])) {
              if (!this.places.has(part)) this.places.set(part, []);
              this.places.get(part).push(place);
            }
          }
          position++;
        }
      }
    }
  }

  // The book's words that match a typed one, and how well.
  variants(typed) {
    const stems = new Set(this.language.stems(typed));
    const words = [...this.places.keys()];
    let found = words.filter((word) => this.language.stems(word).some((s) => stems.has(s)));
    if (!found.length && typed.length > 2) found = words.filter((word) => word.startsWith(typed));
    return found.map((word) => [word, word === typed ? 1 : RELATED_FORM]);
  }

  hits(variants) {
    return variants.flatMap(([word, worth]) =>
      this.places.get(word).map((place) => ({ ...place, weight: place.weight * worth })),
    );
  }

  // The pages, best first, each with its best section; and the words matched.
  find(query) {
    const typed = splitWords(query).slice(0, MAX_QUERY_WORDS);
    const telling = typed.filter((word) => !this.language.ignored.has(word));
    const words = telling.length ? telling : typed;
    const variants = words.map((word) => this.variants(word));
    const singles = variants.map((found) => this.hits(found));
    // Neighbours count again, whether the book writes them apart or as one.
    const pairs = singles.slice(1).map((hits, index) => {
      const before = new Set(singles[index].map((hit) => hit.position));
      const joined = this.places.get(words[index] + words[index + 1]) ?? [];
      return [...hits.filter((hit) => before.has(hit.position - 1)), ...joined];
    });

    const scores = new Map();
    const add = (map, key, amount) => map.set(key, (map.get(key) ?? 0) + amount);
    for (const hits of [...singles, ...pairs]) {
      const weights = new Map();
      for (const { page, section, weight } of hits) {
        add(weights, page, weight);
        add(weights, section, weight);
      }
      const spread = new Set(hits.map((hit) => hit.page)).size;
      const rarity = Math.log(1 + this.pages.length / spread);
      weights.forEach((weight, key) => add(scores, key, (rarity * weight) / (weight + SATURATION)));
    }
    const score = (key) => (scores.get(key) ?? 0) * (key.url === "glossary.html" ? GLOSSARY_SHARE : 1);
    const byScore = (a, b) => score(b) - score(a);
    const results = this.pages
      .filter((page) => scores.has(page))
      .sort(byScore)
      .map((page) => ({ page, section: [...page.sections].sort(byScore)[0] }));
    return { results, matched: new Set(variants.flat().map(([word]) => word)) };
  }
}

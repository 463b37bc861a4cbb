// Ranking: each page's best passage, and the pages by that passage.

const FIELD_WEIGHTS = { title: 12, names: 5, heading: 4, text: 1, code: 0.5 };
// Weight beyond about this much adds little.
const SATURATION = { passage: 1.5, section: 3, page: 8 };
const SHARES = { passage: 1, section: 0.7, page: 0.7, name: 1.2 };
// These mention everything, but a chapter teaches it.
const PAGE_SHARES = { glossary: 0.85, api: 0.7, teachers: 0.8 };
const MAX_QUERY_WORDS = 24; // the last ones, where a pasted error has its point

class BookSearch {
  constructor({ language, pages }) {
    this.positions = new Map(); // word: where it stands
    this.fields = []; // by position
    this.passages = [];
    const borrowable = new Set();
    const add = (text, kind, owners) => {
      const words = splitWords(text);
      const field = { weight: FIELD_WEIGHTS[kind], kind, size: words.length, ...owners };
      for (const word of words) {
        for (const part of word.includes("_") ? [word, ...word.split("_").filter(Boolean)] : [word]) {
          if (!this.positions.has(part)) this.positions.set(part, []);
          this.positions.get(part).push(this.fields.length);
        }
        if (kind !== "code" && kind !== "text" && word < "א") borrowable.add(word);
        this.fields.push(field);
      }
      this.fields.push(null); // so that no phrase runs into the next field
    };
    for (const [name, sections] of pages) {
      const page = { name, title: sections[0]?.[1] };
      for (const [index, [anchor, heading, rows]] of sections.entries()) {
        const section = { anchor: index ? anchor : "", heading: index ? heading : "" };
        const passages = rows.map(([anchor, text, code]) => ({ page, section, anchor, text, code }));
        if (!index && passages.length) passages[0].anchor = "";
        add(heading, index ? "heading" : "title", { page, section, passage: passages[0] });
        passages.forEach((passage, row) => {
          const owners = { page, section, passage };
          add(passage.text, "text", owners);
          if (passage.code) add(passage.code, "code", owners);
          rows[row][3].forEach((name) => add(name, "names", owners));
        });
        this.passages.push(...passages);
      }
    }
    splitWords(language.borrowed ?? "").forEach((word) => borrowable.add(word));
    this.vocabulary = new Vocabulary(language, [...this.positions.keys()], [...borrowable]);
  }

  // Position: worth.
  hits(words) {
    return new Map([...words].flatMap(([word, worth]) => this.positions.get(word).map((at) => [at, worth])));
  }

  // The best passage of each page, best first; and the words matched.
  find(query) {
    const typed = splitWords(query).slice(-MAX_QUERY_WORDS);
    const telling = typed.filter((word) => !this.vocabulary.ignored.has(word));
    const words = telling.length ? telling : typed;
    const variants = words.map((word) => this.vocabulary.matching(word));
    const singles = variants.map((found) => this.hits(found));
    // Neighbours count again, whether the book writes them apart or as one.
    const pairs = singles.slice(1).map((hits, index) => {
      const follows = ([at]) => singles[index].has(at - 1) || singles[index].has(at - 2);
      const joined = this.positions.get(words[index] + words[index + 1]) ?? [];
      return new Map([...[...hits].filter(follows), ...joined.map((at) => [at, 1])]);
    });

    const scores = new Map();
    const named = new Map(); // a name or a heading: how much of it was typed
    const add = (map, key, amount) => map.set(key, (map.get(key) ?? 0) + amount);
    const rarityOf = (hits) => Math.log(1 + this.passages.length / (hits.size + 3));
    for (const hits of [...singles, ...pairs]) {
      const rarity = rarityOf(hits) * (singles.includes(hits) ? 1 : 0.5);
      for (const level of ["passage", "section", "page"]) {
        const weights = new Map();
        hits.forEach((worth, at) => add(weights, this.fields[at][level], this.fields[at].weight * worth));
        weights.forEach((weight, key) =>
          add(scores, key, (SHARES[level] * rarity * weight) / (weight + SATURATION[level])),
        );
      }
    }
    for (const hits of singles) {
      const fields = new Set([...hits.keys()].map((at) => this.fields[at]));
      for (const field of [...fields].filter(({ kind }) => kind !== "text" && kind !== "code")) {
        named.set(field, [...(named.get(field) ?? []), rarityOf(hits)]);
      }
    }
    const bonuses = new Map();
    named.forEach((rarities, { passage, size }) => {
      const covered = Math.min(1, rarities.length / size) ** 2 * (rarities.length / words.length);
      const bonus = SHARES.name * covered * rarities.reduce((a, b) => a + b);
      bonuses.set(passage, Math.max(bonus, bonuses.get(passage) ?? 0));
    });

    const best = new Map();
    for (const passage of this.passages.filter((passage) => scores.has(passage))) {
      const { page, section } = passage;
      // The glossary's one section holds every entry, and says nothing of this one.
      const around = page.name === "glossary" ? scores.get(passage) * 0.9 : scores.get(section) + scores.get(page);
      const total = scores.get(passage) + around + (bonuses.get(passage) ?? 0);
      const score = total * (PAGE_SHARES[page.name] ?? 1);
      if (score > (best.get(page)?.score ?? 0)) best.set(page, { ...passage, score });
    }
    return {
      results: [...best.values()].sort((a, b) => b.score - a.score),
      matched: new Set(variants.flatMap((found) => [...found.keys()])),
    };
  }
}

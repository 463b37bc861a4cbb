// Which of the book's words a typed word means. The catalogue has the rules.

const RELATED_FORM = 0.7; // what another form of a word is worth
const WORD = /[א-ת]+|[a-zß-ɏ\d_]+/g;

function splitWords(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u200b-\u200f\u2066-\u2069]/g, "")
    .replace(/([a-zא-ת])["'’׳״](?=[a-zא-ת])/g, "$1");
  return plain.match(WORD) ?? [];
}

class Vocabulary {
  // `borrowable` are the English words that a reader may type in other letters.
  constructor({ ignore, prefixes, suffixes, spellings, sounds, synonyms }, words, borrowable) {
    this.rules = Object.entries(spellings).map(([from, to]) => [new RegExp(from, "gm"), to]);
    this.ignored = new Set(splitWords(ignore));
    this.prefixes = ["", ...splitWords(prefixes)];
    this.suffixes = ["", ...splitWords(suffixes)];
    this.sounds = sounds;
    this.synonyms = new Map(Object.entries(synonyms ?? {}).map(([a, b]) => [splitWords(a)[0], splitWords(b)]));
    this.words = words;
    this.borrowable = borrowable;
    this.bySpelling = new Map();
    this.respell(words).forEach((spelling, index) => {
      if (!this.bySpelling.has(spelling)) this.bySpelling.set(spelling, []);
      this.bySpelling.get(spelling).push(words[index]);
    });
  }

  // All at once, which is many times faster than word by word.
  respell(words) {
    return this.rules.reduce((text, rule) => text.replace(...rule), words.join("\n")).split("\n");
  }

  stems(word) {
    return this.prefixes.filter((prefix) => word.startsWith(prefix)).flatMap((prefix) =>
      this.suffixes.filter((suffix) => word.endsWith(suffix)).flatMap((suffix) => {
        const stem = word.slice(prefix.length, word.length - suffix.length);
        return stem === word || stem.length >= 3 ? [stem] : [];
      }),
    );
  }

  formsOf(stems) {
    const forms = stems.flatMap((stem) =>
      this.prefixes.flatMap((prefix) =>
        this.suffixes.filter((suffix) => !suffix || stem.length >= 3).map((suffix) => prefix + stem + suffix),
      ),
    );
    return [...new Set(this.respell(forms))].flatMap((form) => this.bySpelling.get(form) ?? []);
  }

  soundingLike(stems) {
    if (!this.sounds || /[a-z\d]/.test(stems[0])) return [];
    const letters = new RegExp(Object.keys(this.sounds).join("|"), "g");
    this.patterns ??= this.borrowable.map((word) => {
      const spelled = word.replace(/(.)\1/g, "$1").replace(letters, (sound) => `(?:${this.sounds[sound]})`);
      return new RegExp(`^${spelled}$`, "m");
    });
    const typed = stems.join("\n");
    return this.borrowable.filter((_, index) => this.patterns[index].test(typed));
  }

  // The book's words that match a typed one, each with its worth.
  matching(typed) {
    const stems = this.stems(typed);
    const others = stems.flatMap((stem) => this.synonyms.get(stem) ?? []);
    const found = new Set(this.formsOf([...stems, ...others]));
    if (!found.has(typed)) {
      this.formsOf(this.soundingLike(stems)).forEach((word) => found.add(word));
    }
    if (!found.size && typed.length > 2) {
      this.words.filter((word) => word.startsWith(typed)).forEach((word) => found.add(word));
    }
    const isRespelled = (word) => word === typed || !found.has(typed);
    return new Map([...found].map((word) => [word, isRespelled(word) ? 1 : RELATED_FORM]));
  }
}

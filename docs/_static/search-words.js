// Which of the book's words a typed word means. The catalogue has the rules.

// What a form of the typed word is worth.
const WORTH = { prefixed: 0.9, related: 0.7 };
const MAY_BE_A_SLIP = /^\D{5,20}$/; // a shorter word is one letter from too many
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

  // Without "what", "the" and the like, unless there is nothing else.
  telling(words) {
    const telling = words.filter((word) => !this.ignored.has(word));
    return telling.length ? telling : words;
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
    const typed = stems.join("\n");
    const letters = new RegExp(Object.keys(this.sounds).join("|"), "g");
    // Most words have a sound that was not typed, and need no pattern made.
    const heard = new Set(Object.keys(this.sounds).filter((sound) => typed.search(this.sounds[sound]) >= 0));
    return this.borrowable.filter((word) => {
      const sounds = word.replace(/(.)\1/g, "$1").match(letters) ?? [];
      const pattern = () => new RegExp(`^${sounds.map((sound) => `(?:${this.sounds[sound]})`).join("")}$`, "m");
      return sounds.every((sound) => heard.has(sound)) && pattern().test(typed);
    });
  }

  // One letter wrong, missing or extra, or two letters swapped.
  slipsOf(typed) {
    const slips = [...typed].flatMap((letter, at) => {
      const [before, after] = [typed.slice(0, at), typed.slice(at + 1)];
      return [`${before}.?${after}`, `${before}.${letter}${after}`, before + after.slice(0, 1) + letter + after.slice(1)];
    });
    const pattern = new RegExp(`^(?:${slips.join("|")})$`);
    return this.words.filter((word) => pattern.test(word));
  }

  // The book's words that match a typed one, each with its worth.
  matching(typed) {
    const stems = this.stems(typed);
    const found = new Map();
    const add = (words, worth) => words.forEach((word) => found.has(word) || found.set(word, worth));
    const forms = this.formsOf(stems);
    const cores = stems.map((stem) => stem.slice(0, -1)); // a last letter may change its shape
    if (forms.includes(typed)) add([typed], 1);
    else add(this.formsOf(this.soundingLike(stems)), WORTH.prefixed);
    add(forms.filter((word) => word.endsWith(typed) || typed.endsWith(word)), WORTH.prefixed);
    add(this.formsOf(stems.flatMap((stem) => this.synonyms.get(stem) ?? [])), WORTH.related);
    add(forms.filter((word) => cores.some((core) => word.includes(core))), WORTH.related);
    if (!found.size) add(forms, 1); // spelled otherwise, so perhaps another word
    if (!found.size && typed.length > 2) add(this.words.filter((word) => word.startsWith(typed)), 1);
    if (!found.size && MAY_BE_A_SLIP.test(typed)) add(this.slipsOf(typed), 1);
    const best = Math.max(...found.values());
    return new Map([...found].map(([word, worth]) => [word, worth / best]));
  }
}

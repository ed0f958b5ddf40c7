export interface GeneratedNote {
  readonly path: string;
  readonly text: string;
  /** The path of the note that this one was reworded from. */
  readonly duplicateOf: string | null;
}

const SYLLABLES = [..."bcdfghklmnprstvz"].flatMap((onset) =>
  [..."aeiou"].map((vowel) => onset + vowel),
);
const VOCABULARY = 300_000;
const NOTES_PER_TOPIC = 50;
const TOPIC_WORDS = 150;
const ONE_DUPLICATE_IN = 50;

function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

const wordAt = (rank: number): string =>
  [1, 80, 6400].map((place) => SYLLABLES[Math.floor(rank / place) % 80]).join("");

/**
 * Notes of about 1 kB in one template, whose words follow Zipf's law and gather by topic. One in
 * fifty rewords the note before it, in another folder.
 */
export function* generateNotes(count: number): Generator<GeneratedNote> {
  const random = seededRandom(1);
  const zipf = (size: number): number => Math.floor(size ** random());
  let previous = { path: "", name: "", words: [""] };
  for (let at = 0; at < count; at++) {
    const topic = Math.floor(at / NOTES_PER_TOPIC);
    const topical = (): string => wordAt((topic * 7919 + zipf(TOPIC_WORDS) * 104_729) % VOCABULARY);
    const anyWord = (): string => (random() < 0.35 ? topical() : wordAt(zipf(VOCABULARY)));
    const isDuplicate = at % ONE_DUPLICATE_IN === ONE_DUPLICATE_IN - 1;
    const name = isDuplicate ? previous.name : `${wordAt(at + 100_000)} ${topical()}`;
    const words = isDuplicate
      ? previous.words.map((word) => (random() < 0.5 ? word : anyWord()))
      : Array.from({ length: 60 + Math.floor(random() * 140) }, anyWord);
    const part = (from: number, to?: number): string => words.slice(from, to).join(" ");
    const path = `${isDuplicate ? "inbox" : `topics/${wordAt(topic)}`}/${name}.md`;
    const text = `---\ntags: [${wordAt(topic)}]\n---\n# ${name}\n\n${part(0, 20)}.\n\n## Details\n\n${part(20, 45)}.\n\n- ${part(45)}.\n\nReviewed: not yet\n`;
    yield { path, text, duplicateOf: isDuplicate ? previous.path : null };
    previous = { path, name, words };
  }
}

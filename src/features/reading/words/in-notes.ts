/** Our own words in the notes that a reading writes. They follow the note's language, and not the interface's. */
export const NOTE_WORDS = {
  en: {
    fileName: (source: string) => `${source} (reading)`,
    gist: "Gist",
    concepts: "Concepts",
    disagrees: "A source disagrees",
    noteSays: (quote: string) => `This note: “${quote}”`,
    sourceSays: (quote: string) => `The source: “${quote}”`,
  },
  zh: {
    fileName: (source: string) => `${source}（阅读笔记）`,
    gist: "要点",
    concepts: "概念",
    disagrees: "来源与此不一致",
    noteSays: (quote: string) => `本笔记：“${quote}”`,
    sourceSays: (quote: string) => `来源：“${quote}”`,
  },
};

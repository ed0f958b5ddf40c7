/** Opens a callout that quotes a note's own sentence beside a source that contradicts it. Obsidian shows it as a warning. */
export const DISAGREEMENT = "[!warning|disagreement]";

const CALLOUT = /^> \[!warning\|disagreement\].*(?:(?:\r\n?|\n)>.*)*/gm;

/** Such a callout only reports, so it is no claim of its note. Every other character keeps its place. */
export const withoutDisagreements = (text: string): string =>
  text.replace(CALLOUT, (callout) => callout.replace(/[^\r\n]/g, " "));

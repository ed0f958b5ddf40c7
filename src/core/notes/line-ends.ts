const LINE_END = /\r\n?|\n/g;

export const withLf = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A lone CR counts only in a note that has no other line end. */
export function lineEndOf(note: string): string {
  if (note.includes("\r\n")) return "\r\n";
  return note.includes("\r") && !note.includes("\n") ? "\r" : "\n";
}

/** New text, with the line ends that `note` is saved with. */
export const inLineEndsOf = (note: string): ((text: string) => string) => {
  const lineEnd = lineEndOf(note);
  return (text) => text.replace(LINE_END, lineEnd);
};

import type { Handler } from "./model-server";

/** A revision's reply. */
export const edits = (lists = {}) => ({
  value: { changes: [], insertions: [], deletions: [], moves: [], ...lists },
});

/** A revision's reply that only replaces words. An empty `find` stands for the whole block. */
export const changing = (...changes: [block: number, find: string, replace: string][]) =>
  edits({ changes: changes.map(([block, find, replace]) => ({ block, find, replace })) });

/** A merge's reply. With no entries, it accounts for nothing. */
export const placing = (...blocks: [block: number, action: string, at: number][]) => ({
  value: { blocks: blocks.map(([block, action, at]) => ({ block, action, at })) },
});

/** Answers a revision with new text under each of these headings. */
export const rewriting =
  (sections: Record<string, string>): Handler =>
  ({ prompt }) => {
    const [changes, deletions] = [[], []];
    let text: string | null | undefined = sections["(opening)"];
    for (const [, number, heading] of prompt.matchAll(/^¶(\d+)\n(?:##? (.*))?/gm)) {
      if (heading !== undefined) text = sections[heading] ?? (number === "1" ? text : undefined);
      else if (text === null) deletions.push(Number(number));
      else if (text !== undefined) {
        changes.push({ block: Number(number), find: "", replace: text });
        text = null;
      }
    }
    return edits({ changes, deletions });
  };

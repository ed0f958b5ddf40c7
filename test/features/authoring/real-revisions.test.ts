import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withLinesOf } from "../../../src/core/changes/merge-text";
import { hunksOf, withHunks } from "../../../src/core/changes/review";
import { blocksOf } from "../../../src/core/notes/blocks";
import { bodyOf } from "../../../src/core/notes/frontmatter";
import { withGivenBody } from "../../../src/core/notes/given-body";
import { guarded } from "../../../src/core/notes/guard";
import { applySplices, spanOf } from "../../../src/core/notes/splices";
import { applyEdits } from "../../../src/features/authoring/revision/edits";
import { portionsOf } from "../../../src/features/authoring/revision/portions";
import { hasPublicData } from "../../support/public-data";
import { REAL_VAULTS, realNotes } from "../../support/real-notes";

/** In how many blocks of each note a word is changed, one at a time. */
const BLOCKS = Number(process.env.RAZOR_BLOCKS ?? 1);
const NEW_WORD = "quokka";

/**
 * A fence's language, a tag's or attribute's name and an address's host are no words of the text:
 * changing one asks for something new to run or load.
 */
const NOT_WORDS =
  /^[\s>*+-]*(?:```|~~~).*|<[a-z/][^<>]*>?|[\w-]+:\/*[^\s/)]*[.:][^\s/)]*|\w+:\/\/|\]\([\w-]+:(?!\/)|&\w+;/gim;

function wordsOf({ start }, source: string) {
  const prose = source.replace(NOT_WORDS, (match) => " ".repeat(match.length));
  return Array.from(prose.matchAll(/[a-z]{2,}|\p{sc=Han}{1,2}/giu), ({ 0: word, index }) => ({
    start: start + index,
    end: start + index + word.length,
    text: NEW_WORD,
  }));
}

const proseBlocks = (text: string) =>
  blocksOf(text)
    .filter(({ kind }) => kind !== "properties")
    .map((block) => ({ ...block, words: wordsOf(block, text.slice(block.start, block.end)) }))
    .filter(({ words }) => words.length > 0);

/** The note as it comes out when a model quotes the word with all that precedes it in its block. */
function editedByModel(text: string, word) {
  const [portion] = portionsOf(text, { start: 0, end: text.length }, Infinity);
  const { number, start, end } = portion.find((stretch) => stretch.end >= word.end);
  const [lead, rest] = [text.slice(start, word.start), text.slice(word.end, end)];
  const change = { block: number, find: text.slice(start, end), replace: lead + NEW_WORD + rest };
  const edited = applyEdits(text, portion, {
    changes: [change],
    insertions: [],
    deletions: [],
    moves: [],
  });
  if (!edited.ok) return edited.errors.join();
  const revised = applySplices(text, [{ ...spanOf(portion), text: edited.value }]);
  return (
    text.slice(0, text.length - bodyOf(text).length) + guarded(bodyOf(revised), [bodyOf(text)])
  );
}

describe.skipIf(!hasPublicData).each(REAL_VAULTS)("in %s", (name) => {
  test(
    "a word changed in any block of every note is all that changes",
    { timeout: BLOCKS * 300_000 },
    () => {
      const notes = realNotes(name);
      const dice = fc.sample(fc.noBias(fc.nat()), notes.length);
      const faults = [];
      let changed = 0;
      for (const [index, { path, text }] of notes.entries()) {
        const blocks = proseBlocks(text);
        const chosen = [...blocks, ...blocks]
          .slice(dice[index] % blocks.length)
          .slice(0, Math.min(BLOCKS, blocks.length));
        for (const { words, line } of chosen) {
          const word = words[(dice[index] >> 8) % words.length];
          const wanted = applySplices(text, [word]);
          const given = withLinesOf(text, withGivenBody(text, bodyOf(wanted), [bodyOf(text)]));
          const hunks = hunksOf({ path, before: text, after: wanted });
          if (given !== wanted) faults.push(`${path}:${line} from a file`);
          if (editedByModel(text, word) !== wanted) faults.push(`${path}:${line} from a model`);
          if (hunks.length !== 1) faults.push(`${path}:${line} in ${hunks.length} hunks`);
          changed++;
        }
      }
      console.info(`${name}: ${changed} words changed in ${notes.length} notes`);
      expect(changed).toBeGreaterThan(notes.length / 2);
      expect(faults).toEqual([]);
    },
  );

  test("so are words changed in all blocks at once", () => {
    const faults = realNotes(name).filter(({ text }) => {
      const words = proseBlocks(text).map(({ words, line }) => words[line % words.length]);
      const wanted = applySplices(text, words);
      return words.length > 0 && withGivenBody(text, bodyOf(wanted), [bodyOf(text)]) !== wanted;
    });
    expect(faults.map(({ path }) => path)).toEqual([]);
  });

  test("any subset of changes gives exactly those changes", () => {
    const notes = realNotes(name).filter(({ text }) => text.length < 20_000);
    const step = fc.record({
      kind: fc.constantFrom("word", "add", "remove"),
      isTaken: fc.boolean(),
      die: fc.nat(),
    });
    fc.assert(
      fc.property(
        fc.noBias(fc.constantFrom(...notes)),
        fc.array(step, { minLength: 2, maxLength: 6 }),
        ({ path, text }, steps) => {
          const all = blocksOf(text);
          const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
          // A repeated block could be either copy, and changes that touch are one.
          const blocks = proseBlocks(text).filter(
            (block) => all.filter((other) => other.text === block.text).length === 1,
          );
          const positionOf = ({ start }) => all.findIndex((block) => block.start === start);
          const changes = [];
          for (const { kind, isTaken, die } of blocks.length > 0 ? steps : []) {
            const block = blocks[die % blocks.length];
            const position = positionOf(block);
            if (changes.some((other) => Math.abs(other.position - position) < 2)) continue;
            const splice =
              spliceFor(kind, block, all[position - 1], all[position + 1]) ??
              block.words[die % block.words.length];
            changes.push({
              position,
              isTaken,
              ...splice,
              text: splice.text.replaceAll("\n", lineEnd),
            });
          }
          changes.sort((a, b) => a.start - b.start);
          const edit = { path, before: text, after: applySplices(text, changes) };
          expect(hunksOf(edit), path).toHaveLength(changes.length);
          const taken = changes.flatMap(({ isTaken }, position) => (isTaken ? position : []));
          expect(withHunks(edit, new Set(taken)).after, path).toBe(
            applySplices(
              text,
              changes.filter(({ isTaken }) => isTaken),
            ),
          );
        },
      ),
      { numRuns: Number(process.env.RAZOR_RUNS ?? 500) },
    );
  });
});

/** Adds a like block above, or removes this one, where that leaves its neighbours as they were. */
function spliceFor(kind, block, above, below) {
  const isPlain = (one) =>
    one?.kind === block.kind &&
    !/^[\s>]/.test(one.text) &&
    one.parent === block.parent &&
    (block.kind === "paragraph" || one.top === block.top);
  const isAmongLikes =
    isPlain(block) && isPlain(above) && isPlain(below) && !/\[\^|\]\[|%%/.test(block.text);
  if (kind === "word" || !isAmongLikes) return null;
  const fresh = `Wombats dig burrow ${block.line}.`;
  const added = {
    paragraph: `${fresh}\n\n`,
    item: `${/^\S+/.exec(block.text)[0]} ${fresh}\n`,
    row: `| ${fresh} |\n`,
  }[block.kind];
  if (!added) return null;
  return kind === "add"
    ? { start: block.start, end: block.start, text: added }
    : { start: block.start, end: below.start, text: "" };
}

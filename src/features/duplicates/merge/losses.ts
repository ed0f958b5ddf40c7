import { BLOCK_ID, FOOTNOTE_MARK } from "../../../core/notes/attachments";
import type { Block } from "../../../core/notes/blocks";
import { negationsIn } from "../../../core/notes/facts";
import { emptinessIn } from "../../../core/notes/headings/used-words";
import { scanLinks } from "../../../core/notes/links";
import { nameKey, noteNameOf } from "../../../core/notes/names";
import { nodeInText } from "../../../core/notes/node";
import { fieldSectionsOf } from "../../../core/notes/parse";
import type { TypeRegistry } from "../../../core/notes/types/registry";
import { blockSentences } from "../../../core/notes/sentences";
import { fragmentsOf, likenessOf, wordsIn } from "../../../core/notes/wording";
import { append, groupBy } from "../../../core/ports/lists";
import { isUncovered, type Loss } from "../../../core/queue/task-handler";
import { differencesBetween, linkKeyOf } from "./differences";
import type { NoteUnits, Unit } from "./units";

/** Less alike than this, a sentence is not worth showing as another's cover. */
const LEAST_LIKENESS = 0.25;
/** A cover is sought among the sentences that share a word, rarest words first. */
const MOST_CANDIDATES = 30;
/** They begin sentences so often that no note need have them in lower case. */
const OPENERS =
  `a an the this that these those it its they we you i in on at for to of by with as if when while however also so but and thus there here each some
  der die das ein eine es er sie im am bei diese dieser в на при это он она оно они`.split(/\s+/);

const unitsOf = ({ units, definitions }: NoteUnits): Unit[] => [...units, ...definitions];
const blocksIn = (member: NoteUnits): Block[] => unitsOf(member).flatMap(({ blocks }) => blocks);

/** Equal for sentences that differ only in the labels and the mark that a merge may change. */
const keyOf = (sentence: string): string =>
  sentence
    .replace(FOOTNOTE_MARK, "")
    .replace(BLOCK_ID, "")
    .replace(/^(\[.\] )?==[^=]+:== /, "$1")
    .trim() || sentence;

/** The sentences of a merge's result, to be looked up. */
class Sentences {
  private readonly copies: ReadonlyMap<string, readonly string[]>;
  private readonly fragments = new Map<string, Set<string>>();
  private readonly byWord = new Map<string, string[]>();

  constructor(sentences: readonly string[]) {
    this.copies = groupBy(sentences, keyOf);
    for (const sentence of new Set(sentences)) {
      for (const word of new Set(wordsIn(sentence))) {
        const holders = this.byWord.get(word) ?? [];
        this.byWord.set(word, holders);
        if (holders.length < MOST_CANDIDATES) holders.push(sentence);
      }
    }
  }

  /** Tells, for each sentence of one note in turn, whether the result has it that often. */
  counter(): (sentence: string) => boolean {
    const seen = new Map<string, string[]>();
    return (sentence) => {
      const key = keyOf(sentence);
      append(seen, key, sentence);
      return (seen.get(key)?.length ?? 0) <= (this.copies.get(key)?.length ?? 0);
    };
  }

  /** The one of `candidates` that is most like the sentence, if it is `least` alike. */
  mostLike(sentence: string, candidates: readonly string[], least: number): string | undefined {
    const own = fragmentsOf(sentence);
    const scored = candidates.map((text) => {
      const fragments = this.fragments.get(text) ?? fragmentsOf(text);
      this.fragments.set(text, fragments);
      return { text, score: likenessOf(own, fragments) };
    });
    return scored.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score)[0]?.text;
  }

  nearest(sentence: string): string | undefined {
    const holders = wordsIn(sentence).map((word) => this.byWord.get(word) ?? []);
    const candidates = new Set(holders.sort((a, b) => a.length - b.length).flat());
    return this.mostLike(sentence, [...candidates].slice(0, MOST_CANDIDATES), LEAST_LIKENESS);
  }
}

/** A text's links as written, by their keys. */
const linksIn = (text: string): Map<string, string> =>
  new Map(
    scanLinks(text)
      .filter(({ isEmbed }) => !isEmbed)
      .map((link) => [linkKeyOf(link), link.target + link.subpath]),
  );

const proseOf = (member: NoteUnits): string =>
  unitsOf(member)
    .map(({ text }) => text)
    .join("\n\n");

/** Tells the blocks of a concept note that say nothing of it: its type's headings, and the marks of empty fields. */
function frameOf(types: TypeRegistry, { path, text }: NoteUnits): (block: Block) => boolean {
  const node = nodeInText(path, text);
  if (!node) return () => false;
  const headings = new Set(
    fieldSectionsOf(types.find(node.nodeType), text).map(({ start }) => start),
  );
  const marksEmptyField = emptinessIn(text);
  return (block) => {
    const [only, ...more] = blockSentences(block);
    return (
      headings.has(block.start) ||
      (only !== undefined && more.length === 0 && marksEmptyField(only))
    );
  };
}

const lostAttachment = (path: string, source: string): Loss =>
  source.startsWith("#")
    ? { kind: "tag", path, text: source.slice(1), differs: ["link"] }
    : { kind: "text", path, text: source, differs: ["link"] };

/**
 * For each member, all that it has and the result lacks. A sentence comes with the one that covers it:
 * from the unit that `covers` names, or else the most like it. It is read from the result as written,
 * and trusts nothing of how that was made.
 */
export function findLosses(
  members: readonly NoteUnits[],
  result: NoteUnits,
  covers: ReadonlyMap<Unit, Unit>,
  types: TypeRegistry,
): Loss[][] {
  const sentences = new Sentences(blocksIn(result).flatMap(blockSentences));
  const names = new Set(members.map(({ path }) => nameKey(noteNameOf(path))));
  const links = new Set([...linksIn(proseOf(result)).keys(), ...names]);
  const attachments = new Set(unitsOf(result).flatMap((unit) => unit.attachments));
  const lowerCase = new Set([
    ...OPENERS,
    ...members.flatMap((member) => proseOf(member).match(/\p{L}+/gu) ?? []),
  ]);

  const judged = (
    sentence: string,
    { kind, heading }: Block,
    coveredBy: string | undefined,
  ): Partial<Loss> => {
    // The kept note's title speaks for all of them.
    if (heading?.level === 1 && negationsIn(sentence) === 0) return { coveredBy };
    if (coveredBy === undefined) return { differs: ["wording"] };
    const differs = differencesBetween(sentence, coveredBy, (word) => lowerCase.has(word));
    // In code and math, one sign can change everything.
    const isLiteral = (kind === "code" || kind === "math") && sentence !== coveredBy;
    return { coveredBy, differs: isLiteral && differs.length === 0 ? ["wording"] : differs };
  };
  const lostIn = (
    unit: Unit,
    block: Block,
    path: string,
    isKept: (sentence: string) => boolean,
  ): Loss[] =>
    blockSentences(block).flatMap((text) => {
      // A title that is the note's name lives on as an alias.
      if (isKept(text) || (block.heading?.level === 1 && names.has(nameKey(text)))) return [];
      const named = covers.get(unit)?.blocks.flatMap(blockSentences) ?? [];
      const said = sentences.mostLike(text, named, 0);
      const found = sentences.nearest(text);
      const first = judged(text, block, said ?? found);
      // Another sentence of the result may say it better than the one that was named.
      const second = said && first.differs?.length ? judged(text, block, found) : first;
      return { kind: "text", path, text, ...(second.differs?.length ? first : second) };
    });

  return members.map((member) => {
    const { path } = member;
    const isKept = sentences.counter();
    const isFrame = frameOf(types, member);
    const lost = unitsOf(member).flatMap((unit) =>
      unit.blocks.flatMap((block) => (isFrame(block) ? [] : lostIn(unit, block, path, isKept))),
    );
    const doubted = new Set(lost.filter(isUncovered).map(({ text }) => text));
    const dropped = unitsOf(member).flatMap((unit) =>
      unit.attachments.filter((source) => !attachments.has(source) && !doubted.has(source)),
    );
    const unlinked = [...linksIn(proseOf(member))].filter(([key]) => !links.has(key));
    return [
      ...lost,
      ...unlinked.map(([, text]): Loss => ({ kind: "link", path, text })),
      ...[...new Set(dropped)].map((source) => lostAttachment(path, source)),
    ];
  });
}

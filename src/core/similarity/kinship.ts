import { noteNameOf } from "../notes/names";
import { folderOf } from "../ports/vault";
import type { Corpus } from "./corpus";
import { fitOf, type DefinitionFit } from "./definitions";
import { bucketOf, nameBucketOf } from "./digest";
import { linkKeysOf } from "./link-keys";
import { keyOf, namesAspect, namesListing, originalNameOf } from "./name-forms";
import { termsIn } from "./terms";
import { isSameOrGrown, partAtBlank } from "./wording";

export type Bounds = Readonly<{ low: number; high: number }>;

export const boundsOf = (a: number, b: number): Bounds => ({
  low: Math.min(a, b),
  high: Math.max(a, b),
});

/** What shows that two notes which read alike are two things, or one. */
export interface Kinship {
  /** One links to the other, so its writer knew both. */
  readonly isLinked: boolean;
  /** The same by folder and name, which tells namesakes apart. Such a link often gives a source. */
  readonly isLinkedByPath: boolean;
  /** Each dwells on a word of its own name or folder that the other does not: `Printer/Setup`, `Router/Setup`. */
  readonly isParallel: boolean;
  /** One name has a further word, as in `Array index`. A last word that its text never uses is only a label. */
  readonly isNarrower: boolean;
  /** Their names have the same words in another order: `Text to speech` and `Speech to text`. */
  readonly isReversed: boolean;
  /** Both are one kind of page, such as `Troubleshooting`. */
  readonly isSameAspect: boolean;
  /** One is a folder's index, whose title is that of what it lists. */
  readonly isListing: boolean;
  /** One has every word of the other, in order. So no blank of a template was filled in two ways. */
  readonly isSameOrGrown: boolean;
  readonly isSameWording: boolean;
  /** One has every line of the other, whole. */
  readonly holdsOther: boolean;
  /** They share their first sentence, a line or the words around a blank, as do a copy and a template alike. */
  readonly sharesWording: boolean;
  readonly definitions: DefinitionFit;
  /** Each is dense with names, numbers or values that the other lacks. */
  readonly areRecords: boolean;
  /** See `Voice`. */
  readonly voice: Bounds;
  /** They lie in one folder, under one name but for what a copy adds. */
  readonly isNamedAsCopy: boolean;
  /** They have one `nodeId`, so one file was copied from the other. */
  readonly isSameNode: boolean;
  /** The first has a note with its bare name, which `Sprint 1` of a series has not, and opens in its own words. */
  readonly hasOriginal: boolean;
}

/** The share of a note's words that are particulars of its own, if it is a record. */
const PARTICULARS_OF_RECORD = 0.1;

interface Placing {
  readonly originalPath: string;
  readonly key: string;
  readonly originalKey: string;
  readonly linkKeys: ReturnType<typeof linkKeysOf>;
  readonly nameWords: readonly string[];
  readonly folderWords: readonly string[];
  /** Of its title and aliases. */
  readonly titleWords: readonly string[];
}

function placingOf(path: string, otherNames: readonly string[]): Placing {
  const name = noteNameOf(path);
  return {
    originalPath: `${folderOf(path)}/${originalNameOf(name).toLowerCase()}`,
    key: keyOf(name),
    originalKey: keyOf(originalNameOf(name)),
    linkKeys: linkKeysOf(path),
    nameWords: termsIn(name),
    folderWords: termsIn(folderOf(path)),
    titleWords: otherNames.flatMap(termsIn),
  };
}

const without = (words: readonly string[], ...others: (readonly string[])[]): string[] =>
  words.filter((word) => !others.some((other) => other.includes(word)));

export class KinshipJudge {
  private readonly placings: (Placing | undefined)[];

  constructor(private readonly corpus: Corpus) {
    this.placings = new Array<Placing | undefined>(corpus.size);
  }

  between(a: number, b: number): Kinship {
    const { corpus } = this;
    const [one, other] = [this.placing(a), this.placing(b)];
    const [onlyA, onlyB] = [
      without(one.nameWords, other.nameWords),
      without(other.nameWords, one.nameWords),
    ];
    const isUsed = (note: number, words: readonly string[]): boolean =>
      words.some((word) => corpus.usesOf(note, bucketOf(word)) > 0);
    const isQualified =
      onlyA.length !== onlyB.length &&
      !one.key.startsWith(other.key) &&
      !other.key.startsWith(one.key);
    const isNarrower =
      one.key !== other.key && (isQualified || isUsed(a, onlyA) || isUsed(b, onlyB));
    const namesOf = (of: Placing): number[] => [...of.nameWords, ...of.titleWords].map(bucketOf);
    const names = namesOf(one).filter((word) => namesOf(other).includes(word));
    const definitionOf = (note: number): number[] =>
      [...corpus.section(note, "definition")].filter((word) => !names.includes(word));
    const id = corpus.header(a, "idHash");
    return {
      isLinked: this.isLinkedBy("name", a, b),
      isLinkedByPath: this.isLinkedBy("inFolder", a, b),
      isParallel: this.hasOwnSubject(a, b) && this.hasOwnSubject(b, a),
      isNarrower,
      isReversed:
        onlyA.length + onlyB.length === 0 && one.nameWords.join() !== other.nameWords.join(),
      isSameAspect: one.key === other.key && namesAspect(one.key),
      isListing: namesListing(one.key) || namesListing(other.key),
      isSameOrGrown: isSameOrGrown(corpus.section(a, "wording"), corpus.section(b, "wording")),
      isSameWording: this.isSame("wording", a, b),
      holdsOther: this.hasLinesOf(a, b) || this.hasLinesOf(b, a),
      sharesWording: this.sharesWording(a, b),
      definitions: fitOf(definitionOf(a), definitionOf(b)),
      areRecords: this.isRecordBeside(a, b) && this.isRecordBeside(b, a),
      voice: boundsOf(corpus.header(a, "voice"), corpus.header(b, "voice")),
      isNamedAsCopy: one.originalPath === other.originalPath,
      isSameNode: id !== 0 && id === corpus.header(b, "idHash"),
      hasOriginal:
        corpus.notesWith(nameBucketOf(one.originalKey)) > 0 && !corpus.opensWithTemplate(a),
    };
  }

  /** A link that fits the note itself may be to itself. */
  private isLinkedBy(part: keyof Placing["linkKeys"], a: number, b: number): boolean {
    const [keyA, keyB] = [this.placing(a).linkKeys[part], this.placing(b).linkKeys[part]];
    const links = (note: number, key: number): boolean =>
      this.corpus.section(note, "links").includes(key);
    return keyA !== keyB && (links(a, keyB) || links(b, keyA));
  }

  private isSame(name: "definition" | "wording", a: number, b: number): boolean {
    return this.corpus.section(a, name).join() === this.corpus.section(b, name).join();
  }

  private hasLinesOf(note: number, other: number): boolean {
    const [own, theirs] = [this.corpus.section(note, "lines"), this.corpus.section(other, "lines")];
    return theirs.length > 0 && theirs.every((line) => own.includes(line));
  }

  private sharesWording(a: number, b: number): boolean {
    const { corpus } = this;
    const theirs = corpus.section(b, "lines");
    // No template gives both a node and a plain note their definition.
    const areOneKind = (corpus.header(a, "idHash") === 0) === (corpus.header(b, "idHash") === 0);
    return (
      (areOneKind && this.isSame("definition", a, b)) ||
      corpus.section(a, "lines").some((line) => theirs.includes(line)) ||
      partAtBlank(corpus.section(a, "wording"), corpus.section(b, "wording"))
    );
  }

  private isRecordBeside(note: number, other: number): boolean {
    const own = this.corpus.section(note, "particulars").filter((word) => !this.uses(other, word));
    return own.length >= PARTICULARS_OF_RECORD * Math.max(1, this.corpus.weigh(note).terms);
  }

  /** How often its text has a word, or else whether a property has it. */
  private uses(note: number, bucket: number): number {
    return (
      this.corpus.usesOf(note, bucket) ||
      Number(this.corpus.section(note, "particulars").includes(bucket))
    );
  }

  private hasOwnSubject(note: number, other: number): boolean {
    const [own, theirs] = [this.placing(note), this.placing(other)];
    const isUsedMore = (word: string): boolean =>
      this.uses(note, bucketOf(word)) >= Math.max(1, 2 * this.uses(other, bucketOf(word)));
    const ofName = without(own.nameWords, theirs.nameWords, theirs.folderWords);
    const ofFolder = without(own.folderWords, theirs.nameWords, theirs.folderWords);
    return (
      [...ofName, ...ofFolder].some(isUsedMore) ||
      without(ofFolder, theirs.titleWords).some((word) => own.titleWords.includes(word))
    );
  }

  private placing(note: number): Placing {
    const { paths, otherNames } = this.corpus.notes;
    return (this.placings[note] ??= placingOf(paths[note] ?? "", otherNames[note] ?? []));
  }
}

import { noteNameOf } from "../notes/names";
import { folderOf } from "../ports/vault";
import type { Corpus } from "./corpus";
import { bucketOf, nameBucketOf } from "./digest";
import { linkKeysOf } from "./link-keys";
import { keyOf, namesAspect, namesListing, originalNameOf } from "./name-forms";
import { termsIn } from "./terms";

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
  readonly isSameCode: boolean;
  /** The first has a note with its bare name, which `Sprint 1` of a series has not, and opens in its own words. */
  readonly hasOriginal: boolean;
}

interface Placing {
  readonly key: string;
  readonly originalKey: string;
  readonly linkKeys: ReturnType<typeof linkKeysOf>;
  readonly nameWords: readonly string[];
  readonly folderWords: readonly string[];
}

function placingOf(path: string): Placing {
  const name = noteNameOf(path);
  return {
    key: keyOf(name),
    originalKey: keyOf(originalNameOf(name)),
    linkKeys: linkKeysOf(path),
    nameWords: termsIn(name),
    folderWords: termsIn(folderOf(path)),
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
      words.some((word) => corpus.usesOf(note, bucketOf(word)).inText > 0);
    const isQualified =
      onlyA.length !== onlyB.length &&
      !one.key.startsWith(other.key) &&
      !other.key.startsWith(one.key);
    const isNarrower =
      one.key !== other.key && (isQualified || isUsed(a, onlyA) || isUsed(b, onlyB));
    return {
      isLinked: this.isLinkedBy("name", a, b),
      isLinkedByPath: this.isLinkedBy("inFolder", a, b),
      isParallel: this.hasOwnSubject(a, b) && this.hasOwnSubject(b, a),
      isNarrower,
      isReversed:
        onlyA.length + onlyB.length === 0 && one.nameWords.join() !== other.nameWords.join(),
      isSameAspect: one.key === other.key && namesAspect(one.key),
      isListing: namesListing(one.key) || namesListing(other.key),
      isSameCode: corpus.header(a, "codeHash") === corpus.header(b, "codeHash"),
      hasOriginal:
        corpus.notesWith(nameBucketOf(one.originalKey)) > 0 && !corpus.opensWithTemplate(a),
    };
  }

  /** A link that fits the note itself may be to itself. */
  private isLinkedBy(part: keyof Placing["linkKeys"], a: number, b: number): boolean {
    const [keyA, keyB] = [this.placing(a).linkKeys[part], this.placing(b).linkKeys[part]];
    return keyA !== keyB && (this.corpus.hasLink(a, keyB) || this.corpus.hasLink(b, keyA));
  }

  private hasOwnSubject(note: number, other: number): boolean {
    const [own, theirs] = [this.placing(note), this.placing(other)];
    const mentions = (where: number, word: string): number => {
      const { inText, isOnlyInName } = this.corpus.usesOf(where, bucketOf(word));
      // A title counts, but not the file's name, which is where the word came from.
      return inText || Number(isOnlyInName && !own.nameWords.includes(word));
    };
    const words = [...own.nameWords, ...own.folderWords];
    return without(words, theirs.nameWords, theirs.folderWords).some(
      (word) => mentions(note, word) >= Math.max(1, 2 * mentions(other, word)),
    );
  }

  private placing(note: number): Placing {
    return (this.placings[note] ??= placingOf(this.corpus.notes.paths[note] ?? ""));
  }
}

import type { Razor } from "../../core/engine/razor";
import { bodyOf } from "../../core/notes/frontmatter";
import { withoutComments } from "../../core/notes/hidden-text";
import type { NoteEntry } from "../../core/notes/note-index";
import { startOf } from "../../core/notes/note-openings";
import { noteSentences, plainText } from "../../core/notes/sentences";
import { onProblem } from "../../core/ports/problem";
import type { Activity } from "../../core/queue/task-handler";
import { searchWordsIn } from "../../core/search/words";
import type { Lesson } from "./lesson-note";
import { readTrigger, type Trigger } from "./trigger";

/** What a task or a note is about: its names, and short texts such as a definition or a request. */
type Subject = Readonly<{ texts: readonly string[]; activity?: Activity }>;

/** The words of a phrase, as a search reads them. */
type Terms = readonly number[];

/** `heads` are the last words that several phrases share, as "language" in a list of kinds of language. */
type Topic = Pick<Trigger, "activities"> & Readonly<{ phrases: readonly Terms[]; heads: Terms }>;

/** A lesson on the very subject comes before one for all such work, and that before a guess. */
const FIT = { phrase: 2, general: 1, head: 0.5 };
/** Of a long phrase, or the pairs of characters in a Chinese one. */
const LEAST_SHARE = 2 / 3;
const OPENING_CHARACTERS = 2_000;

const termsOf = (text: string): Terms =>
  searchWordsIn(text).flatMap(({ kind, term }) => (kind === "full" ? term : []));

const topics = new WeakMap<Lesson, Topic>();

function topicOf(lesson: Lesson): Topic {
  const known = topics.get(lesson);
  if (known) return known;
  const trigger = readTrigger(lesson.whenToLoad);
  // The "C" of "C++" would be found in "vitamin C".
  const worded = trigger.phrases.filter((phrase) => !/^[a-z][+#]+$/i.test(phrase));
  // Two spellings of one phrase share no head.
  const distinct = new Map(worded.map(termsOf).map((terms) => [terms.join(), terms]));
  const phrases = [...distinct.values()].filter(({ length }) => length > 0);
  const lasts = phrases.flatMap((terms) => (terms.length > 1 ? terms.slice(-1) : []));
  const heads = lasts.sort((a, b) => a - b).filter((term, place) => term === lasts[place - 1]);
  const topic = { activities: trigger.activities, phrases, heads };
  topics.set(lesson, topic);
  return topic;
}

/**
 * The active lessons whose "When to load" fits, the closest first. One of its phrases is enough, so
 * naming more subjects only widens a lesson. It compares words, and calls no model.
 */
export function fitting(lessons: readonly Lesson[], { texts, activity }: Subject): Lesson[] {
  // A single Chinese character counts here, so that a lesson on 酶 finds 淀粉酶.
  const said = texts.map((text) => new Set(searchWordsIn(text).map(({ term }) => term)));
  const [name = []] = texts.map(termsOf);
  const isMentioned = (phrase: Terms): boolean =>
    said.some(
      (terms) => phrase.filter((term) => terms.has(term)).length >= LEAST_SHARE * phrase.length,
    ) ||
    // Prose in another language is not cut into phrases, and one may hold the name among other words.
    (name.length > 0 && phrase.length > 2 && name.every((term) => phrase.includes(term)));

  const fitOf = (lesson: Lesson): number => {
    const { activities, phrases, heads } = topicOf(lesson);
    if (activities && !(activity && activities.includes(activity))) return 0;
    if (activities && phrases.length === 0) return FIT.general;
    const mentioned = phrases.filter(isMentioned).length;
    if (mentioned > 0) return FIT.phrase * mentioned;
    return heads.some((head) => isMentioned([head])) ? FIT.head : 0;
  };
  return lessons
    .filter(({ isActive }) => isActive)
    .map((lesson) => ({ lesson, fit: fitOf(lesson) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .map(({ lesson }) => lesson);
}

/** A note's names, tags and parents, and its definition or else its first sentence. */
export async function subjectTexts({ catalog }: Razor, entry: NoteEntry): Promise<string[]> {
  const { path, name, aliases, tags, parents, node } = entry;
  const firstSentence = async (): Promise<string> => {
    const body = withoutComments(bodyOf(await catalog.textAt(path).catch(onProblem(""))));
    return plainText(noteSentences(startOf(body, OPENING_CHARACTERS))[0]?.text ?? "");
  };
  const definition = node?.definition ? node.definition : await firstSentence();
  return [name, ...aliases, ...tags, ...parents, definition];
}

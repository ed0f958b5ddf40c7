import type { NoteEntry } from "../../core/notes/note-index";
import type { Activity } from "../../core/queue/task-handler";
import { searchWordsIn } from "../../core/search/words";
import { hasUnspacedScript } from "../../core/similarity/terms";
import type { Lesson } from "./lesson-note";

/** The words for each kind of work, by which a lesson with no topic finds its tasks. */
const ACTIVITIES = {
  identify: /\b(?:nam(?:e|es|ing)|typ(?:e|es|ing)|classif\w+|identif\w+)\b|命名|类型|分类/gi,
  write:
    /\b(?:writ(?:e|es|ing|ten)|draft\w*|creat\w+|generat\w+|defin\w+)\b|撰写|编写|写作|起草|创建|生成|定义|写/gi,
  revise: /\b(?:revis\w+|edit\w*|rewrit\w+|correct\w*)\b|修订|修改|改写|编辑/gi,
  merge: /\b(?:merg\w+|duplicates?)\b|合并|重复/gi,
} satisfies Record<Activity, RegExp>;

/** Words that "When to load" has whatever it is about. */
const FILLER =
  /\b(?:whenever|while|if|about|any|all|every|each|new|notes?|concepts?|tasks?|requests?|topics?|subjects?|sections?|mentions?|concerns?|involves?|i|my|me|make|add|use|using|work\w*)\b|当|时候|时|关于|涉及|有关|笔记|概念|任务|任何|所有|内容|的|和|或|在/gi;

/** The cosine, between two sets of words, from which they are about one thing. */
const LEAST_FIT = 0.2;

const topicOf = (text: string): string =>
  [FILLER, ...Object.values(ACTIVITIES)].reduce((rest, words) => rest.replace(words, " "), text);

/** What a task or a note is about: its names, and short texts such as a request. */
type Subject = Readonly<{ texts: readonly string[]; activity?: Activity }>;

/** The words of a text's topic, as a search reads them. */
const termsOf = (text: string): Set<number> =>
  new Set(searchWordsIn(topicOf(text)).flatMap(({ kind, term }) => (kind === "full" ? term : [])));

const topics = new WeakMap<Lesson, ReadonlySet<number>>();

function topicTerms(lesson: Lesson): ReadonlySet<number> {
  const terms = topics.get(lesson) ?? termsOf(lesson.whenToLoad);
  topics.set(lesson, terms);
  return terms;
}

function cosine(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared === 0 ? 0 : shared / Math.sqrt(a.size * b.size);
}

/** The active lessons whose "When to load" fits, the closest first. It compares words, and calls no model. */
export function fitting(lessons: readonly Lesson[], { texts, activity }: Subject): Lesson[] {
  // Each text is weighed alone, so that a long request does not drown a name.
  const subjects = texts.map(termsOf);
  const names = texts.filter(hasUnspacedScript);
  const fitOf = (lesson: Lesson): number => {
    const topic = topicTerms(lesson);
    if (topic.size === 0)
      return activity && lesson.whenToLoad.search(ACTIVITIES[activity]) !== -1 ? LEAST_FIT : 0;
    // A name of one character makes no pair of characters to compare.
    const isNamed = names.some((name) => topicOf(lesson.whenToLoad).includes(name));
    return Math.max(isNamed ? LEAST_FIT : 0, ...subjects.map((subject) => cosine(topic, subject)));
  };
  return lessons
    .filter(({ isActive }) => isActive)
    .map((lesson) => ({ lesson, fit: fitOf(lesson) }))
    .filter(({ fit }) => fit >= LEAST_FIT)
    .sort((a, b) => b.fit - a.fit)
    .map(({ lesson }) => lesson);
}

export const subjectTexts = ({ name, aliases, tags, node }: NoteEntry): string[] => [
  name,
  ...aliases,
  ...tags,
  node?.definition ?? "",
];

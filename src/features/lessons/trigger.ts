import { withoutComments } from "../../core/notes/hidden-text";
import type { Activity } from "../../core/queue/task-handler";

/** What a lesson's "When to load" says. English and Chinese are read as prose, and any language as a list. */
export interface Trigger {
  /** The kinds of work that it is for. Null if it is about a subject, and so for any work on that. */
  readonly activities: readonly Activity[] | null;
  /** A task must mention one of these. None if it holds for all such work. */
  readonly phrases: readonly string[];
}

const ACTIVITIES = {
  identify:
    /\b(?:nam(?:e|es|ing)|typ(?:e|es|ing)|titl(?:e|es|ing)|classif\w+|identif\w+)\b|命名|起名|取名|类型|分类/gi,
  write:
    /\b(?:writ(?:e|es|ing|ten)|draft\w*|creat\w+|generat\w+|defin\w+|compos\w+)\b|撰写|编写|写作|起草|创建|新建|生成|定义|书写|^写|新写/gi,
  revise:
    /\b(?:revis\w+|edit\w*|rewrit\w+|correct\w*|updat\w+|polish\w*)\b|修订|修改|改写|重写|编辑|润色|整理/gi,
  merge: /\b(?:merg\w+|combin\w+|duplicates?)\b|合并|重复/gi,
} satisfies Record<Activity, RegExp>;

const WITH_TEXT: readonly Activity[] = ["write", "revise", "merge"];

/** What follows is the subject. */
const ABOUT =
  /\b(?:about|concern(?:s|ing)?|regarding|describ\w+|explain\w*|discuss\w*|mention\w*|involv\w+|cover(?:s|ing)?|(?:notes?|entr(?:y|ies)|writ\w+|work\w*) on)\b|关于|涉及|有关|介绍|讨论|描述|讲解|讲述|提到|提及|解释/i;
const ANY_SUBJECT =
  /\b(?:whatever|regardless of|any|every|all)(?: its| the| their)? (?:subject|topic)s?\b|(?:不论|无论|不限|任何|任意|所有)(?:什么|何种|其)?(?:主题|话题)/i;
const ANY_NOTE =
  /\b(?:any|every|all|each)(?: \w+)? (?:notes?|concepts?)\b|(?:任何|任意|所有|每篇|每条).{0,2}(?:笔记|概念)/i;
/** What follows is how a request would be worded. */
const IF_ASKED = /\b(?:ask(?:s|ed|ing)?|requests?|requested)\b|要求|请求/i;
/** The form of a note, which every note has. */
const FORM =
  /\b(?:headings?|paragraphs?|sentences?|wording|tone|style|prose|text|examples?|summar\w+|conclu\w+|ending|opening|introduction|quot\w+|links?|lists?|punctuation|format\w*|structure|length)\b|标题|段落|句子|措辞|语气|文风|正文|例子|总结|结尾|开头|引用|引文|原文|链接|标点|格式/i;
/** As in "a battle, including its date and outcome": what is said of the subject names no other. */
const ASPECTS =
  /(?:\b(?:its|their)\b|及其|以及它|它们?的).*?(?=such as|for example|e\.g|[例比]如|[.;。；]|$)/gim;
/** A lead-in that ends with the note itself, as in "When revising notes, especially…". */
const LEAD_IN = /^.*?(?:\bnotes?(?=[,;:.]| —| \()|笔记时)/i;

/** Between two phrases. The Chinese words that only look like one are matched first, and kept. */
const BREAK =
  /([共饱中总]和|和[平声弦]|目的|[参给]与)|[,;:()/"“”，、；：。（）…\n]|\.(?!\w)|时候?(?![\p{sc=Han}])|\b(?:and|or|such as|like|including|especially|particularly|e\.g|i\.e|etc|for example|that|which|where|when(?:ever)?|while|if|with|for|in|to)\b|或者?|以及|[和与及的]|包括|例如|比如|尤其是|特别是|相关|适用于|笔记|概念|等(?![\p{sc=Han}])/giu;
/** Words that "When to load" has whatever it is about. */
const FILLER =
  /\b(?:any|all|every|each|new|two|specific|particular|individual|given|named|similar|related|notes?|entr(?:y|ies)|concepts?|tasks?|requests?|topics?|subjects?|sections?|i|my|me|make|add|use[sd]?|using|work(?:s|ing)?|load|appl(?:y|ies)|compar\w+|contain\w*|choos\w+|person|user|only|words?|says?|something)\b|^[当在如讲]|任务|任何|所有|内容|某[个种些一]?|各[类种]|具体|两篇|多篇|一[篇个种]|^写/giu;

const activitiesIn = (text: string): Activity[] =>
  (Object.keys(ACTIVITIES) as Activity[]).filter((one) => text.search(ACTIVITIES[one]) !== -1);

const withoutActivities = (text: string): string =>
  Object.values(ACTIVITIES).reduce((rest, words) => rest.replace(words, " "), text);

const saysAnything = (text: string): boolean =>
  /[\p{L}\p{N}]/u.test(text.replace(/\b(?:an?|the|of|is|are|on)\b/gi, ""));

const phrasesIn = (text: string): string[] =>
  text
    .replace(ASPECTS, "")
    .replace(new RegExp(ABOUT, "gi"), "\n")
    .replace(BREAK, (_, kept?: string) => kept ?? "\n")
    .split("\n")
    .map((phrase) => phrase.trim().replace(FILLER, " ").trim())
    .filter((phrase) => saysAnything(withoutActivities(phrase)));

/** What stands after the first match. Null if there is none. */
function after(marker: RegExp, text: string): string | null {
  const match = marker.exec(text);
  return match && text.slice(match.index + match[0].length);
}

export function readTrigger(whenToLoad: string): Trigger {
  const text = withoutComments(whenToLoad).trim();
  const named = activitiesIn(text);
  const forAll = (phrases: readonly string[] = []): Trigger => ({
    activities: named.length > 0 ? named : WITH_TEXT,
    phrases,
  });
  const isAnySubject = ANY_SUBJECT.test(text);
  const subjects = isAnySubject ? [] : phrasesIn(after(ABOUT, text) ?? "");
  // "Merge sort" is a subject, so words for work are taken out only where they lead in.
  const [opening = ""] = text.split(/[,;，、；]/);
  const leadsWithWork = activitiesIn(opening).length > 0;
  const all = phrasesIn(text);
  const own = leadsWithWork ? all.map(withoutActivities).filter(saysAnything) : all;

  if (subjects.length > 0 && !FORM.test(subjects[0] ?? "")) {
    const before = own.slice(0, Math.max(0, own.length - subjects.length));
    return { activities: null, phrases: [...before, ...subjects] };
  }
  if (isAnySubject || ANY_NOTE.test(text))
    return forAll(phrasesIn(after(IF_ASKED, text.replace(ANY_SUBJECT, "")) ?? ""));
  const [leadIn] = LEAD_IN.exec(text) ?? [];
  const namesNoSubject = leadIn !== undefined && phrasesIn(leadIn).length === 0;
  const isOfForm = FORM.test(own[0] ?? "") || /\bmerging\b|合并.{0,6}笔记/i.test(opening);
  const isGeneral =
    own.length === 0 ? named.length > 0 : leadsWithWork && (namesNoSubject || isOfForm);
  return isGeneral ? forAll() : { activities: null, phrases: own };
}

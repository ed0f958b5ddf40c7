import { differByCapitals, isSymbol } from "../notes/concept-names";
import { differByMarks, plainKana, plainSpelling, withoutArticle } from "../notes/spelling";
import { hasUnspacedScript, termsIn } from "./terms";

/** One way in which a note is named. */
export interface NameForm {
  readonly text: string;
  /** Equal for names that differ only in case, accents, spacing, punctuation or a plural ending. */
  readonly key: string;
  /** The first letters of its words; empty for a single word. */
  readonly initials: string;
  /** `stem` is a name without its qualifier: `Bank` of `Bank (river)`. */
  readonly role: "name" | "alias" | "stem";
}

export type NameMatch =
  | Readonly<{ kind: "same-name" | "alias" | "same-stem"; name: string }>
  | Readonly<{ kind: "acronym"; acronym: string; name: string }>;

/** Names that give a note's place and not its subject. */
const GENERIC_KEYS = new Set(
  `about changelog content draft home inbox index intro introduction license main misc moc note
  overview readme summary todo untitled 未命名 目录 索引 首页 简介 概述 笔记 無題 목차 무제
  目次 概要 メモ はじめに einleitung inhalt notiz ubersicht unbenannt zusammenfassung
  безназвания введение заметка обзор оглавление содержание بدونعنوان فهرس مقدمة ملاحظة ملخص`.split(
    /\s+/,
  ),
);
/** Pages that any product or project has one of. Each may name a subject too, so such a pair is still suggested. */
const ASPECT_KEYS = new Set(
  `api architecture backup budget checklist command configuration contact contributing deployment design
  development example faq feature gettingstarted glossary goal guide help history idea install installation
  issue knownissue link log maintenance manual meeting migration option plan quickstart reference release
  releasenote requirement resource review roadmap security setting setup skill spec specification support
  task test testing timeline tip troubleshooting tutorial upgrade upgrading usage warranty
  故障排除 故障排查 排错 排障 常见问题 疑难解答 安装 配置 设置 部署 维护 保养 用法 使用说明 使用方法 使用指南 说明书
  快速开始 快速上手 入门 教程 指南 示例 参考 参考资料 历史 更新日志 计划 需求 设计 测试 安全 术语表 会议记录 总结
  トラブルシューティング インストール 使い方 設定 fehlerbehebung einrichtung wartung установка настройка
  устранениенеполадок`.split(/\s+/),
);
const LISTING_KEYS = new Set(
  "content index moc readme toc 目录 索引 目次 inhalt оглавление".split(" "),
);
/** A date, or a place in a course or a book. */
const PLACE_IN_SERIES =
  /^(?:(?:chapter|day|lecture|lesson|module|part|section|unit|week|kapitel|teil|vorlesung|woche|глава|лекция|неделя|урок|часть|فصل|درس|第)?[\d一二三四五六七八九十年月日wq]+[章节课讲周節課講週回]?)$/;
/** It takes a vowel, so that `RDFS` and `HTTPS` are no plurals. */
const PLURAL = /^(?=.*[aeiouy])..+[^su]s$/;
const ZETTEL_ID = /^\d{12,14}[\s_-]+(?=\S)/;
const COPY_SUFFIX =
  /(?:[ -]copy(?: \d+)?| ?副本| ?のコピー|(?: [-—])? (?:kopie|копия)| \(\d+\)| \([^()]*conflict[^()]*\)|\.sync-conflict-\S+)$/i;
/** Obsidian and exporters number a second note of one name. So do people, in a series. The end of a date is no such number. */
const TRAILING_NUMBER = /(?:(\S) |([^\s\d])[_-])[1-9]\d{0,3}$/;
const BRACKETED = /^([^()]+)\(([^()]+)\)$/;
const ACRONYM = /^\p{Ll}?\p{Lu}[\p{Lu}\p{Ll}\d]{0,6}\p{Lu}s?$/u;

/** `+` and `#` stay, for `C++` and `C#`. So does the breve of й, which is a letter of its own. */
export const keyOf = (name: string): string =>
  plainKana(name.normalize("NFKC"))
    .replace(/[\p{sc=Arabic}\p{M}ـ]+/gu, withoutArticle)
    .replace(/([A-Z]{2})s\b/g, "$1")
    .toLowerCase()
    .replace(/[^\0-\x7f]+/g, (run) => withoutAccents(plainSpelling(run)))
    .replace(/^the /, "")
    .replace(/([a-z]{3})ies\b/g, "$1y")
    .replace(/[a-z]+/g, (word) => (PLURAL.test(word) ? word.slice(0, -1) : word))
    .replace(/[^\p{L}\p{M}\p{N}+#]/gu, "");

const withoutAccents = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/(\p{sc=Cyrillic}\p{M}*)|[\u0300-\u036f]/gu, "$1")
    .replaceAll("ß", "ss")
    .normalize("NFC");

/** English drops an umlaut at will, as from Gödel. In a German word it makes another: Bar and Bär. */
const differByUmlaut = (a: string, b: string): boolean =>
  !a.includes(" ") && /[äöü]/i.test(a) !== /[äöü]/i.test(b);

export function namesOf(fileName: string, otherNames: readonly string[]): NameForm[] {
  const forms = new Map<string, NameForm>();
  const add = (text: string, role: NameForm["role"]): void => {
    const key = keyOf(text);
    if (key === "" || isGeneric(key)) return;
    const known = forms.get(key);
    if (!known) forms.set(key, { text, key, initials: initialsOf(text), role });
    // The title of `co.md` tells whether it is `Co` or `CO`.
    else if (isSymbol(text) && !isSymbol(known.text)) forms.set(key, { ...known, text });
  };
  const addWithParts = (written: string, role: NameForm["role"]): void => {
    const name = written.normalize("NFKC");
    add(name, role);
    const [, outer, inner] = BRACKETED.exec(name)?.map((part) => part.trim()) ?? [];
    if (outer === undefined || inner === undefined) return;
    const isSecondName =
      hasUnspacedScript(outer) !== hasUnspacedScript(inner) ||
      abbreviates(inner, outer) ||
      abbreviates(outer, inner);
    add(outer, isSecondName ? role : "stem");
    if (isSecondName) add(inner, role);
  };
  addWithParts(fileName.replace(ZETTEL_ID, "").replace(COPY_SUFFIX, ""), "name");
  for (const name of otherNames) addWithParts(name, "alias");
  return [...forms.values()];
}

/** A file's name without whatever a copy adds to it: `Granite` of `Granite 1` and `Granite copy`. */
export const originalNameOf = (fileName: string): string =>
  fileName.normalize("NFKC").replace(COPY_SUFFIX, "").replace(TRAILING_NUMBER, "$1$2");

export const namesListing = (key: string): boolean => LISTING_KEYS.has(key);

export const namesAspect = (key: string): boolean => ASPECT_KEYS.has(key);

const isGeneric = (key: string): boolean =>
  GENERIC_KEYS.has(key.replace(/\d{1,3}$/, "")) ||
  (/[\d第]/.test(key) && PLACE_IN_SERIES.test(key));

function initialsOf(name: string): string {
  const words = hasUnspacedScript(name) ? [] : termsIn(name);
  return words.length < 2 ? "" : keyOf(words.map((word) => word.charAt(0)).join(""));
}

const abbreviates = (short: string, long: string): boolean =>
  ACRONYM.test(short) && short.charAt(0).toLowerCase() === long.charAt(0).toLowerCase();

const STRENGTH = { "same-name": 4, alias: 3, "same-stem": 2, acronym: 1 } as const;

/** The strongest way in which two notes' names agree. */
export function matchNames(a: readonly NameForm[], b: readonly NameForm[]): NameMatch | null {
  let best: NameMatch | null = null;
  for (const one of a) {
    for (const other of b) {
      const match = matchForms(one, other) ?? acronymOf(one, other) ?? acronymOf(other, one);
      if (match && (!best || STRENGTH[match.kind] > STRENGTH[best.kind])) best = match;
    }
  }
  return best;
}

function matchForms(a: NameForm, b: NameForm): NameMatch | null {
  if (a.key !== b.key) return null;
  const mayBeTwo = [differByCapitals, differByMarks, differByUmlaut].some((differ) =>
    differ(a.text, b.text),
  );
  if (a.role === "stem" || b.role === "stem" || mayBeTwo) {
    return { kind: "same-stem", name: a.text };
  }
  return { kind: a.role === "name" && b.role === "name" ? "same-name" : "alias", name: a.text };
}

const acronymOf = (short: NameForm, long: NameForm): NameMatch | null =>
  short.key === long.initials && ACRONYM.test(short.text)
    ? { kind: "acronym", acronym: short.text, name: long.text }
    : null;

const COUNTERS = new RegExp(
  [
    "\\d+",
    "\\b(?:[ivx]{1,4}|[a-z]|one|two|three|four|five|first|second|third)\\b",
    "\\b(?:erst|zweit|dritt)e[mnrs]?\\b|(?:перв|втор)(?:ый|ой|ая|ое)|трет(?:ий|ья|ье)|ال(?:اول|ثاني|ثالث)[ىة]?(?= |$)",
    "\\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|september|october|november|december)\\b",
    "[第周期(][一二三四五六七八九十上中下日]+",
  ].join("|"),
  "g",
);

/** A name's numbers, dates and part letters, and what remains without them. */
export interface Numbering {
  readonly counters: string;
  readonly rest: string;
}

export function numberingOf(fileName: string): Numbering {
  const name = fileName.normalize("NFKC").replace(ZETTEL_ID, "").replace(COPY_SUFFIX, "");
  const plain = withoutAccents(plainSpelling(name.toLowerCase())).replace(/['’]s\b/g, "");
  return {
    counters: plain.match(COUNTERS)?.join(" ") ?? "",
    rest: keyOf(plain.replace(COUNTERS, " ")),
  };
}

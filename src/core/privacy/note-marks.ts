import { intendedProperties } from "../notes/frontmatter";
import { tagsOf } from "../notes/node";
import { plainSpelling } from "../notes/spelling";
import { unlessProblem } from "../ports/problem";
import type { Properties } from "../ports/vault";
import { LIST_SEPARATOR, type PrivacyRules } from "./rules";

/** Where `#` begins a heading's name or a fragment, or is escaped. */
const NO_TAG = /\[\[[^[\]\n|]*|\]\([^()\s]*|:\/\/[\w./?=&%~+-]*#|\\#/g;

const fold = (text: string): string => plainSpelling(text.normalize("NFKC").toLowerCase());

/** Whatever stands before it. It may end in emphasis, or run on into Chinese or Japanese. */
function mentionsTag(text: string, tag: string): boolean {
  if (tag.endsWith("*")) return text.includes(`#${tag.slice(0, -1)}`);
  const runsOn = /[\p{sc=Han}ァ-ヺー]$/u.test(tag)
    ? /^[_-]*(?![ぁ-ゖ])[\p{L}\p{N}]/u
    : /^[_-]*(?![\p{sc=Han}ぁ-ヺ])[\p{L}\p{N}]/u;
  return text
    .split(`#${tag}`)
    .slice(1)
    .some((after) => !runsOn.test(after.slice(0, 8)));
}

const valuesOf = (properties: Properties, name: string): string[] =>
  Object.entries(properties)
    .flatMap(([key, value]): unknown => (fold(key) === name ? value : []))
    .filter((value) => value !== null && value !== undefined)
    .map((value) => fold(typeof value === "string" ? value : JSON.stringify(value)).trim());

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, "$2");

const plain = (value: string): string =>
  unquoted(value)
    .replace(/^#/, "")
    .replace(/^(?:yes|on|y|1|是|ja|да|はい|نعم)$/, "true");

/** `inline` are Dataview's `name:: value` fields. */
function hasProperty(properties: Properties, inline: readonly Properties[], rule: string): boolean {
  const [, name = "", wanted = ""] = /^([^:=]*)[:=]*(.*)/.exec(fold(rule)) ?? [];
  const sought = plain(wanted.trim());
  return [properties, ...inline]
    .flatMap((fields) => valuesOf(fields, unquoted(name.trim())))
    .some((value) => (sought === "" ? value !== "false" : plain(value) === sought));
}

const INLINE_FIELD = /(?:^|[[(])[\s>*-]{0,9}([\p{L}\p{N}_ -]{1,60})[*]{0,2}::([^\r\n\])]*)/gmu;

/** A rule may list several, or have only a space before its value. */
const readingsOf = (rule: string): string[] => [
  rule,
  ...rule.split(LIST_SEPARATOR),
  rule.replace(/^([^:=：]*)\s(\S+)$/, "$1:$2"),
];

/** Whether a note has one of these tags or properties. In doubt it has. */
export function isMarked(
  path: string,
  text: string,
  { tags, properties: wanted }: Omit<PrivacyRules["exclusions"], "folders">,
): boolean {
  if (tags.length + wanted.length === 0) return false;
  const properties = unlessProblem(() => intendedProperties(path, text), null);
  // Properties that cannot be read may hold the very tag.
  if (!properties) return true;
  const values = ["tags", "tag"].flatMap((key) => valuesOf(properties, key));
  const listed = tagsOf({ tags: values.flatMap((value) => value.split(LIST_SEPARATOR)) });
  const prose = tags.length > 0 && /[#＃]/.test(text) ? fold(text).replace(NO_TAG, " ") : "";
  const fields = wanted.length > 0 && text.includes("::") ? text.matchAll(INLINE_FIELD) : [];
  const inline = Array.from(fields, ([, name = "", value]) => ({ [name.trim()]: value }));
  return (
    tags
      .map(fold)
      .some(
        (tag) => listed.some((own) => mentionsTag(`#${own}`, tag)) || mentionsTag(prose, tag),
      ) || wanted.flatMap(readingsOf).some((rule) => hasProperty(properties, inline, rule))
  );
}

import { CORE_SCHEMA, dump, loadAll, mergeTag, YAMLException } from "js-yaml";
import { isRecord } from "../ports/json";
import { append } from "../ports/lists";
import { ProblemError } from "../ports/problem";
import type { Properties } from "../ports/vault";
import { lineEndOf, withLf } from "./line-ends";
import { strayProperties } from "./stray-properties";
import { spliceEntries, type PropertyValue } from "./yaml-entries";

/** Offsets into the note. The YAML is whole lines, each with its line end. */
export type FrontmatterBlock = Readonly<{ yamlStart: number; yamlEnd: number; bodyStart: number }>;

const BOM = "\uFEFF";
const LINE = /([^\r\n]*)(\r\n?|\n)/g;
/** The core schema leaves dates as text. The alias limit stops a small block expanding hugely. */
const YAML_OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), maxAliases: 100 };

/** Null when the note does not open with a closed `---` block. */
export function findFrontmatter(text: string): FrontmatterBlock | null {
  const yamlStart = /^\uFEFF?---[ \t]*(?:\r\n?|\n)/.exec(text)?.[0].length;
  if (yamlStart === undefined) return null;
  const closing = /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g;
  closing.lastIndex = yamlStart - 1;
  const match = closing.exec(text);
  return match && { yamlStart, yamlEnd: match.index + 1, bodyStart: closing.lastIndex };
}

/** The offset after the BOM and the frontmatter, whether or not its YAML is valid. */
export const bodyStartOf = (text: string): number =>
  findFrontmatter(text)?.bodyStart ?? (text.startsWith(BOM) ? 1 : 0);

export const bodyOf = (note: string): string => note.slice(bodyStartOf(note));

/** Throws `broken-frontmatter`. A note without frontmatter has no properties. */
export function readFrontmatter(
  path: string,
  text: string,
): { properties: Properties; bodyStart: number } {
  const block = findFrontmatter(text);
  const properties = block ? loadProperties(path, text.slice(block.yamlStart, block.yamlEnd)) : {};
  return { properties, bodyStart: bodyStartOf(text) };
}

/** The same, but with properties that are out of place too. For decisions that must err towards caution. */
export function intendedProperties(path: string, text: string): Properties {
  const stray = findFrontmatter(text) ? null : strayProperties(text);
  return stray === null ? readFrontmatter(path, text).properties : loadProperties(path, stray);
}

/** Throws `stray-properties` where a new block would be the note's second. */
export function assertPropertiesInPlace(path: string, text: string): void {
  if (!findFrontmatter(text) && strayProperties(text) !== null) {
    throw new ProblemError({ code: "stray-properties", path });
  }
}

/** The key as the note spells it: an exact match, or else one in another letter case. */
export const spellingOf = (properties: Properties, key: string): string =>
  Object.hasOwn(properties, key)
    ? key
    : (Object.keys(properties).find((own) => own.toLowerCase() === key.toLowerCase()) ?? key);

/**
 * Sets the given keys and keeps every other byte. The result is read back, and refused with
 * `entangled-properties` unless it holds exactly the old properties with the new values.
 */
export function setProperties(
  path: string,
  text: string,
  values: Readonly<Record<string, PropertyValue>>,
): string {
  assertPropertiesInPlace(path, text);
  const block = findFrontmatter(text);
  const lineEnd = lineEndOf(text.slice(0, block?.yamlStart));
  if (!block) {
    const start = bodyStartOf(text);
    const emptyBlock = `---${lineEnd}---${lineEnd}`;
    return setProperties(path, text.slice(0, start) + emptyBlock + text.slice(start), values);
  }

  const yaml = text.slice(block.yamlStart, block.yamlEnd);
  const properties = loadProperties(path, yaml);
  const changes = Object.entries(values)
    .map(([name, value]) => [spellingOf(properties, name), value] as const)
    .filter(([key, value]) => !isSame(properties[key], value));
  if (changes.length === 0) return text;

  try {
    const spliced = withEndsOf(yaml, spliceEntries(withLf(yaml), changes), lineEnd);
    if (readsAs(spliced, { ...properties, ...Object.fromEntries(changes) })) {
      return text.slice(0, block.yamlStart) + spliced + text.slice(block.yamlEnd);
    }
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
  }
  throw new ProblemError({ code: "entangled-properties", path, keys: changes.map(([key]) => key) });
}

/** Gives each line of `edited`, which ends in LF, the end that it has in `yaml`, or `lineEnd` if it is new. */
function withEndsOf(yaml: string, edited: string, lineEnd: string): string {
  const endsByLine = new Map<string, string[]>();
  for (const [, line = "", end = ""] of [...yaml.matchAll(LINE)].reverse())
    append(endsByLine, line, end);
  return edited.replace(LINE, (_, line: string) => line + (endsByLine.get(line)?.pop() ?? lineEnd));
}

function loadProperties(path: string, yaml: string): Properties {
  const broken = (yamlLine: number, detail: string): ProblemError =>
    new ProblemError({ code: "broken-frontmatter", path, line: yamlLine + 2, detail });
  try {
    const [first, ...others] = loadAll(yaml, YAML_OPTIONS);
    const properties = first ?? {};
    if (isRecord(properties) && others.length === 0) return properties;
  } catch (error) {
    throw error instanceof YAMLException ? broken(error.mark?.line ?? 0, error.reason) : error;
  }
  throw broken(0, 'expected lines of the form "name: value"');
}

/** Collections are compared as YAML, which unlike JSON copes with values that contain themselves. */
const isSame = (a: unknown, b: unknown): boolean =>
  a instanceof Object && b instanceof Object
    ? dump(a) === dump(b)
    : Object.is(a ?? null, b ?? null);

function readsAs(yaml: string, expected: Properties): boolean {
  const [actual, ...others] = loadAll(yaml, YAML_OPTIONS);
  if (!isRecord(actual) || others.length > 0) return false;
  return Object.keys({ ...actual, ...expected }).every((key) => isSame(actual[key], expected[key]));
}

import { inertLine } from "../../core/notes/inert-text";
import { noteNameOf } from "../../core/notes/names";
import { plainText } from "../../core/notes/sentences";
import { ENTRY_HEAD } from "../../core/notes/verification-section";
import { LANGUAGES, type Language } from "../../core/ports/language";
import { VERDICTS, type FindingCitation, type Finding } from "./finding";
import { factWords } from "./words";

/** An entry as it stands in the section. Its `claim` is as `literal` wrote it. */
interface Entry extends Finding {
  readonly at: string;
  /** Its first line, and the one after its last source. */
  readonly from: number;
  readonly to: number;
}

const LONGEST_TITLE = 200;
const SOURCE =
  /^\s+[-*+] (?:\[([^[\]]*)\]\((https?:[^\s()]+)\)|\[\[([^[\]|#]+)[^[\]]*\]\]|`([^`]+)`) — (?:“(.*)”|(.*))$/;

/** Text that shows as it is and links nowhere, so that the only links in an entry are its sources. */
export const literal = (text: string): string =>
  inertLine(
    text
      .replace(/\[(?=\[)|\](?=\()/g, "$& ")
      .replace(/(www|:)(\.(?=\w)|\/\/)/gi, "$1\\$2")
      .replace(/\\?@/g, "\\@"),
  ).replace(/ \^(?=[\w-]+$)/, " \\^");

const unescaped = (text: string): string =>
  text.replace(/\\([!-/:-@[-`{-~])/g, "$1").replaceAll("&lt;", "<");

/** Nothing in it can end the link, or open code, math or a comment. */
const linkable = (url: string): string =>
  new URL(url).href.replace(
    /[()[\]<>`$\\|*]|%(?![\da-f]{2})/gi,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

function linkTo(source: FindingCitation): string {
  if ("url" in source) {
    const title = source.title.slice(0, LONGEST_TITLE).replace(/[[\]\\`$]/g, " ");
    return `[${literal(title) || literal(new URL(source.url).hostname)}](${linkable(source.url)})`;
  }
  const target = source.path.replace(/\.md$/i, "");
  const canBeLinked = !/[#^[\]|<`$\n]|%%/.test(target);
  return canBeLinked ? `[[${target}]]` : inertLine(`\`${source.path.replaceAll("`", "'")}\``);
}

export function entryLines(finding: Finding, at: string, language: Language): string[] {
  const words = factWords(language).verdicts;
  return [
    `- **${words[finding.verdict]}** · ${at} · ${literal(finding.claim)}`,
    ...finding.sources.map((source) => {
      const { quote } = source;
      const said = quote === null ? words.unquoted : `“${literal(plainText(quote))}”`;
      return `  - ${linkTo(source)} — ${said}`;
    }),
  ];
}

function citationIn(line: string): FindingCitation | null {
  const [whole, title = "", url, linked, named, quoted, remark] = SOURCE.exec(line) ?? [];
  const isUnquoted = LANGUAGES.some((language) => factWords(language).verdicts.unquoted === remark);
  if (whole === undefined || (quoted === undefined && !isUnquoted)) return null;
  const quote = quoted === undefined ? null : unescaped(quoted);
  if (url !== undefined) return { url, title: unescaped(title), quote };
  const path = named ?? `${linked ?? ""}.md`;
  return { path, title: noteNameOf(path), quote };
}

/** The entries among a section's lines, in either language. Any other line is the user's. */
export function readEntries(lines: readonly string[]): Entry[] {
  return lines.flatMap((line, from) => {
    const [, word, at = "", claim = ""] = ENTRY_HEAD.exec(line.trimEnd()) ?? [];
    const verdict = VERDICTS.find((candidate) =>
      LANGUAGES.some((language) => factWords(language).verdicts[candidate] === word),
    );
    if (!verdict) return [];
    const sources: FindingCitation[] = [];
    for (let to = from + 1; ; to++) {
      const source = citationIn(lines[to]?.trimEnd() ?? "");
      if (!source) return { claim, verdict, sources, at, from, to };
      sources.push(source);
    }
  });
}

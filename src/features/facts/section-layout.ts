import { withLf } from "../../core/notes/line-ends";
import { JUDGED_MARK } from "../../core/notes/verification-section";
import { LANGUAGES, type Language } from "../../core/ports/language";
import { factWords } from "./words";

const FOLDS = ["skipped", "earlier"] as const;
type FoldName = (typeof FOLDS)[number];

/** A folded callout. Its lines are without their `>`. */
type Fold = Readonly<{ title: string | null; lines: readonly string[] }>;

/** What the last check judged. `setup` is the hash of how, and each of `keys` that of one claim. */
export type JudgedMark = Readonly<{ at: string; setup: string; keys: readonly string[] }>;

/** The Verification section: the present verdicts, then what is folded away, then a comment. */
export type SectionLayout = Readonly<
  Record<FoldName, Fold> & { present: readonly string[]; judged: JudgedMark | null }
>;

const CALLOUT = /^> \[!\w+\][-+]? (.+?)\s*$/;

function foldOpenedBy(line: string): FoldName | undefined {
  const title = CALLOUT.exec(line)?.[1];
  return FOLDS.find((name) => LANGUAGES.some((one) => factWords(one).folds[name] === title));
}

/** `checks` are the contents of a note's sections. */
export function readLayout(checks: readonly string[]): SectionLayout {
  const newFold = (): { title: string | null; lines: string[] } => ({ title: null, lines: [] });
  const folds = { skipped: newFold(), earlier: newFold() };
  const present: string[] = [];
  let judged: JudgedMark | null = null;
  let open: FoldName | undefined;
  for (const line of checks.flatMap((check) => withLf(check).trimEnd().split("\n"))) {
    if (open && line.startsWith(">")) {
      folds[open].lines.push(line.replace(/^> ?/, ""));
      continue;
    }
    open = foldOpenedBy(line);
    const [, at, hashes = ""] = JUDGED_MARK.exec(line) ?? [];
    if (open) folds[open].title = line;
    else if (at) {
      const [setup = "", ...keys] = hashes.trim().split(" ");
      judged = { at, setup, keys };
    } else present.push(line);
    // The blank line above goes with it.
    if ((open ?? at) && present.at(-1) === "") present.pop();
  }
  return { present, ...folds, judged };
}

export function writeLayout(layout: SectionLayout, language: Language): string {
  const { present, judged } = layout;
  const folds = FOLDS.flatMap((name) => {
    const { title, lines } = layout[name];
    const opening = title ?? `> [!note]- ${factWords(language).folds[name]}`;
    const quoted = lines.map((line) => (line === "" ? ">" : `> ${line}`));
    return lines.length === 0 ? [] : [opening, ...quoted].join("\n");
  });
  const mark =
    judged && `<!-- judged ${judged.at}: ${[judged.setup, ...judged.keys].join(" ")} -->`;
  return [present.join("\n").replace(/\n+$/, ""), ...folds, ...(mark ? [mark] : [])].join("\n\n");
}

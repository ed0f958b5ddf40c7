import type { Report } from "../../../core/commands/command";
import type { CommandWords } from "../../../core/words/vocabulary";
import { isTickable, type PlannedConcept } from "../plan/plan";
import { readingWords } from "../words";

/** Numbered, with a tick on those that are to be written. */
export function planReport(
  concepts: readonly PlannedConcept[],
  chosenIds: ReadonlySet<string>,
  words: CommandWords,
): Report {
  const { plan: say, intake } = readingWords(words);
  const rows = concepts.map((concept) => {
    const { id, name, aliases, nodeType, action, path, leftBecause, caveat, mentions } = concept;
    const [{ quote, importance, source, place }] = mentions;
    const { page, heading } = place;
    const isChosen = isTickable(concept) && chosenIds.has(id);
    const quotation = { source: source.ref.path, page, heading, quote };
    const own = { name, type: nodeType, action, path, leftBecause, caveat, aliases };
    return { ...own, importance, isChosen, ...quotation };
  });
  const lines = rows.flatMap(({ name, type, action, path, leftBecause, ...row }, at) => [
    `${String(at + 1).padStart(3)}. [${row.isChosen ? "x" : " "}] ${name} (${words.nodeType(type)}) · ${say.action(leftBecause ?? row.caveat ?? action)}: ${path}`,
    `         “${row.quote}”${row.page === null ? "" : ` (${intake.page(row.page)})`}`,
  ]);
  return { json: { concepts: rows }, lines: lines.length > 0 ? lines : [say.noConcepts] };
}

import { notesAmong } from "../../../core/evidence/source";
import { bodyStartOf } from "../../../core/notes/frontmatter";
import { nameToShow, visiblePartOf } from "../../../core/notes/hidden-text";
import { openingOf } from "../../../core/notes/note-openings";
import { withoutVerification } from "../../../core/notes/verification-section";
import type { TaskContext } from "../../../core/queue/task-handler";
import { relatedNotes } from "../../../core/similarity/related-notes";
import type { Evidence, ForgeParts, Note } from "../parts";

/** Text for a prompt, and the notes that it comes from. */
export type Reading = Readonly<{ text: string; paths: readonly string[]; isNamed?: boolean }>;

const NOTES_FOUND = 4;
const OPENING_CHARACTERS = 200;

const bodyOf = (text: string): string =>
  withoutVerification(text).slice(bodyStartOf(text)).replaceAll("\r\n", "\n").trim();

export const readNote = ({ path, text }: Note, selection: string | null): Reading => ({
  text: `# ${nameToShow(path)}\n\n${selection === null ? bodyOf(text) : visiblePartOf(text, selection)}`,
  paths: [path],
});

/** By names, tags and definitions. Only notes that every step may see. */
export async function searchVault(
  { catalog, privacy }: ForgeParts,
  staysLocal: boolean,
  from: string,
  query: string,
): Promise<Reading> {
  const others = (await catalog.index()).all().filter(({ path, fault }) => path !== from && !fault);
  const found: Note[] = [];
  for (const { path } of relatedNotes(query, others, NOTES_FOUND)) {
    if (!(await privacy.allows(path, staysLocal))) continue;
    const opening = await openingOf(catalog, path, OPENING_CHARACTERS);
    found.push({ path, text: `- ${opening.replace("\n\n", ": ").replace(/\s+/g, " ")}` });
  }
  return { text: found.map(({ text }) => text).join("\n"), paths: found.map(({ path }) => path) };
}

export async function findEvidence(
  evidence: Evidence,
  { signal }: TaskContext,
  query: string,
): Promise<Reading> {
  const passages = await evidence.find(query, signal);
  return {
    text: passages.map(({ origin, text }) => `- ${origin.title}: ${text}`).join("\n"),
    paths: notesAmong(passages),
    isNamed: evidence.isNamed,
  };
}

import { findEvidence } from "../../../core/engine/find-evidence";
import type { Razor } from "../../../core/engine/razor";
import { choiceIn } from "../../../core/evidence/evidence-choice";
import { planEvidence, type EvidencePlan } from "../../../core/evidence/evidence-plan";
import { notesAmong } from "../../../core/evidence/source";
import type { ProviderProfile } from "../../../core/models/profile";
import { bodyStartOf } from "../../../core/notes/frontmatter";
import { nameToShow, visiblePartOf } from "../../../core/notes/hidden-text";
import { openingOf } from "../../../core/notes/note-openings";
import { withoutVerification } from "../../../core/notes/verification-section";
import { ProblemError } from "../../../core/ports/problem";

export type WorkflowNote = Readonly<{ path: string; text: string }>;

/** Text for a prompt, and the notes that it comes from. */
export type Reading = Readonly<{ text: string; paths: readonly string[]; isNamed?: boolean }>;

const NOTES_FOUND = 4;
const PASSAGES_FOUND = 3;
const OPENING_CHARACTERS = 200;

const bodyOf = (text: string): string =>
  withoutVerification(text).slice(bodyStartOf(text)).replaceAll("\r\n", "\n").trim();

export const readNote = ({ path, text }: WorkflowNote, selection: string | null): Reading => ({
  text: `# ${nameToShow(path)}\n\n${selection === null ? bodyOf(text) : visiblePartOf(text, selection)}`,
  paths: [path],
});

/** By words, so that the query goes nowhere. Only notes that every step may see. */
export async function searchVault(
  { catalog, privacy, search }: Razor,
  staysLocal: boolean,
  from: string,
  query: string,
): Promise<Reading> {
  const index = await catalog.index();
  const within = (path: string): boolean => path !== from && index.at(path)?.fault === null;
  const options = { limit: NOTES_FOUND, within, byWordsOnly: true };
  const found: WorkflowNote[] = [];
  for (const { path } of await search.find(query, options)) {
    if (!(await privacy.allows(path, staysLocal))) continue;
    const opening = await openingOf(catalog, path, OPENING_CHARACTERS);
    found.push({ path, text: `- ${opening.replace("\n\n", ": ").replace(/\s+/g, " ")}` });
  }
  return { text: found.map(({ text }) => text).join("\n"), paths: found.map(({ path }) => path) };
}

/** An evidence plan whose source gives text. */
export type TextEvidence = EvidencePlan & Readonly<{ open: NonNullable<EvidencePlan["open"]> }>;

/** The source that fact checks use, as far as `profile` may see it. A vendor's search gives no text, so it will not do. */
export async function evidenceFor(
  razor: Razor,
  note: WorkflowNote,
  profile: ProviderProfile,
): Promise<TextEvidence> {
  const choice = choiceIn(razor.settings.current.evidence);
  const plan = choice.kind === "provider" ? null : await planEvidence(razor, note, choice, profile);
  if (!plan?.open) throw new ProblemError({ code: "workflow-needs-evidence" });
  return { ...plan, open: plan.open };
}

/** Opens the source, and gives the way to search it. */
export async function openEvidence(
  razor: Razor,
  note: WorkflowNote,
  profile: ProviderProfile,
  signal: AbortSignal,
): Promise<(query: string) => Promise<Reading>> {
  const { open, services, isNamed } = await evidenceFor(razor, note, profile);
  const search = { path: note.path, source: await open(), isWeb: services.length > 0, isNamed };
  return async (claim) => {
    const { best: passages } = await findEvidence(
      razor,
      { ...search, claim },
      PASSAGES_FOUND,
      signal,
    );
    const text = passages.map((passage) => `- ${passage.origin.title}: ${passage.text}`).join("\n");
    return { text, paths: notesAmong(passages), isNamed };
  };
}

import { isLocal, type ProviderProfile } from "../models/profile";
import type { NoteCatalog } from "../notes/catalog";
import { languageOfNote } from "../notes/note-language";
import type { Clock } from "../ports/clock";
import type { LanguageTag } from "../ports/language-tag";
import { ProblemError } from "../ports/problem";
import { isInside } from "../ports/vault";
import type { Privacy } from "../privacy/privacy";
import type { OutsideService } from "../queue/task-handler";
import type { VaultSearch } from "../search/vault-search";
import type { Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";
import type { EvidenceChoice } from "./evidence-choice";
import { searxng, SEARXNG, searxngApi } from "./searxng";
import type { EvidenceSource } from "./source";
import { amongIndexed, amongUnindexed, sourceNotes } from "./source-notes";
import type { WebServices } from "./web-service";
import { wikipedia, WIKIPEDIA, wikipediaApi } from "./wikipedia";

type Note = Readonly<{ path: string; text: string }>;

interface PlanParts {
  readonly catalog: NoteCatalog;
  readonly clock: Clock;
  readonly documents: Readonly<{ pdfsOf(folder: string): Promise<string[]> }>;
  readonly noteLanguage: LanguageTag;
  readonly privacy: Privacy;
  readonly search: VaultSearch;
  readonly settings: SettingsFile<Settings>;
  readonly web: WebServices;
}

/** Where one note's evidence will come from. Making it searches nothing. */
export interface EvidencePlan {
  readonly services: readonly OutsideService[];
  /** The notes whose sentences may be shown to the model. */
  readonly notes: readonly string[];
  /** The user named them, by a folder that is among Obsidian's excluded files. */
  readonly isNamed?: boolean;
  /** Null when the model's vendor does the searching. */
  readonly open: (() => EvidenceSource | Promise<EvidenceSource>) | null;
}

/** How a task on this profile gets `grounded_search`: from its vendor, or by pairing. Throws when it cannot. */
export async function planEvidence(
  parts: PlanParts,
  note: Note,
  choice: EvidenceChoice,
  profile: ProviderProfile,
): Promise<EvidencePlan> {
  if (choice.kind === "vault") return planSourceNotes(parts, note, choice.folder, isLocal(profile));
  if (choice.kind === "provider") assertVendorSearches(parts, profile, choice.insist);
  // A search engine on this computer still passes its queries on.
  const { path } = note;
  const objection = await parts.privacy.objection(path, false);
  if (objection?.code === "local-only")
    throw new ProblemError({ code: "local-only-evidence", path });
  if (objection) throw new ProblemError(objection);
  const plan = { notes: [] };
  const { language } = new Intl.Locale(languageOfNote(note.text, parts.noteLanguage));
  switch (choice.kind) {
    case "provider":
      return { ...plan, services: [], open: null };
    case "wikipedia": {
      const api = wikipediaApi(choice.address, language);
      const open = (): EvidenceSource =>
        wikipedia(parts.web, api, parts.settings.current.evidence.contact);
      return { ...plan, services: [{ name: WIKIPEDIA, host: api.host }], open };
    }
    case "searxng": {
      const api = searxngApi(choice.address);
      const open = (): EvidenceSource => searxng(parts.web, api, language);
      return { ...plan, services: [{ name: SEARXNG, host: api.host }], open };
    }
  }
}

function assertVendorSearches(parts: PlanParts, profile: ProviderProfile, insist: boolean): void {
  const { providerId: provider, apiType, capabilities } = profile;
  const hasSearchApi = apiType === "openai" || apiType === "gemini";
  if (!hasSearchApi || !(insist || capabilities.includes("grounded_search"))) {
    throw new ProblemError({ code: "no-evidence-source", provider });
  }
  if (apiType === "gemini" && !insist && !parts.settings.current.evidence.geminiGrounding) {
    throw new ProblemError({ code: "grounding-not-accepted", provider });
  }
}

/** A note is never its own evidence, and nor is a copy of it, the archived text that it replaced or a saved answer. */
async function planSourceNotes(
  parts: PlanParts,
  note: Note,
  folder: string,
  staysLocal: boolean,
): Promise<EvidencePlan> {
  const { catalog, clock, privacy, search } = parts;
  const index = await catalog.index();
  const ownId = index.at(note.path)?.node?.nodeId;
  const isNamed = await privacy.isFilteredFolder(folder);
  const notes: string[] = [];
  for (const { path, node, isAnswer, typeNote, fault } of index.all()) {
    const isSource =
      (folder === "" || isInside(path, folder)) &&
      !isInside(path, parts.settings.current.archiveFolder) &&
      path !== note.path &&
      !isAnswer &&
      !typeNote &&
      (ownId === undefined || node?.nodeId !== ownId) &&
      (!fault || fault.code === "bad-node-property");
    if (isSource && (await privacy.allows(path, staysLocal, isNamed))) notes.push(path);
  }
  for (const path of await parts.documents.pdfsOf(folder))
    if (await privacy.allows(path, staysLocal, isNamed && isInside(path, folder))) notes.push(path);
  if (notes.length === 0) throw new ProblemError({ code: "no-source-notes", folder });
  notes.sort();
  const open = async (): Promise<EvidenceSource> => {
    const find = isNamed
      ? await amongUnindexed(catalog, notes, clock)
      : amongIndexed(search, notes);
    return sourceNotes(catalog, find, clock);
  };
  return { services: [], notes, isNamed, open };
}

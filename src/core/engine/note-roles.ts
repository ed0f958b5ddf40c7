import { anyFolder } from "../notes/folder-setting";
import { isTypeNote } from "../notes/types/mark";
import type { Host } from "../ports/host";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { foldPath, isInside } from "../ports/vault";
import type { Settings } from "../settings/settings";
import type { Razor } from "./razor";

/** Why a note is no concept. A `guide` is the map or the principles; a workflow `proposed` some, and Obsidian's settings `filtered` others. */
export type NoteRole =
  | "template"
  | "type"
  | "archive"
  | "lesson"
  | "workflow"
  | "guide"
  | "answer"
  | "source"
  | "reading"
  | "proposed"
  | "filtered";

/** Where Obsidian's Templates and Daily notes, and the Templater plugin, name their templates. */
const TEMPLATE_SETTINGS = [
  ["templates.json", "folder"],
  ["daily-notes.json", "template"],
  ["plugins/templater-obsidian/data.json", "templates_folder"],
] as const;

/** A template folder counts at any depth, since many vaults keep theirs inside another. */
const isInTemplateFolder = (path: string, { templateFolders }: Settings): boolean =>
  templateFolders.some((folder) => foldPath(`/${path}`).includes(foldPath(`/${folder}/`)));

/** False for a template, a type note, an archived note or an excluded one. */
export const isScanned = ({ settings, privacy }: Razor, path: string, text: string): boolean =>
  !isInside(path, settings.current.archiveFolder) &&
  !isInTemplateFolder(path, settings.current) &&
  !isTypeNote(text) &&
  !privacy.leavesOut(path, text);

/** Empty when it is not set. Another program's file may be in any state, and stops nothing here. */
export async function pathSetIn(
  config: Host["config"],
  file: string,
  key: string,
): Promise<string> {
  try {
    const stored: unknown = JSON.parse((await config.read(file))?.trim() ?? "null");
    return anyFolder.safeParse(isRecord(stored) && stored[key]).data ?? "";
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ProblemError) return "";
    throw error;
  }
}

/** The folders and notes that other programs use as templates. */
export async function templatePlaces(config: Host["config"]): Promise<string[]> {
  const places = await Promise.all(
    TEMPLATE_SETTINGS.map(([file, key]) => pathSetIn(config, file, key)),
  );
  return places.filter(Boolean).flatMap((place) => [place, `${place}.md`]);
}

/** Tells templates, and the notes that we write or read for other ends, from the user's concepts. */
export async function rolesIn(razor: Razor): Promise<(path: string) => NoteRole | null> {
  const { host, settings, catalog, privacy } = razor;
  await privacy.look();
  const { current } = settings;
  const index = await catalog.index();
  const templates = await templatePlaces(host.config);
  const places: (readonly [NoteRole, string | null])[] = [
    ["archive", current.archiveFolder],
    ...templates.map((place) => ["template", place] as const),
    ...razor.hooks("roles").flatMap((roles) => roles(index)),
  ];
  return (path) => {
    if (index.at(path)?.typeNote) return "type";
    if (isInTemplateFolder(path, current)) return "template";
    if (index.at(path)?.isAnswer) return "answer";
    const [role] = places.find(([, place]) => place && isInside(path, place)) ?? [];
    if (role) return role;
    return privacy.isFiltered(path) ? "filtered" : index.at(path)?.source ? "source" : null;
  };
}

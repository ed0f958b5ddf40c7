import type { NonConcept, NonConcepts } from "./adoption-scope";
import { anyFolder } from "../../core/notes/folder-setting";
import type { Host } from "../../core/ports/host";
import { isRecord } from "../../core/ports/json";
import { ProblemError } from "../../core/ports/problem";
import { foldPath, isInside } from "../../core/ports/vault";
import { guidePaths } from "../consistency/sources";
import type { Core } from "../../app/core";
import type { Settings } from "../../core/settings/settings";

/** Where Obsidian's Templates and Daily notes, and the Templater plugin, name their templates. */
const TEMPLATE_SETTINGS = [
  ["templates.json", "folder"],
  ["daily-notes.json", "template"],
  ["plugins/templater-obsidian/data.json", "templates_folder"],
] as const;

/** A template folder counts at any depth, since many vaults keep theirs inside another. */
export const isInTemplateFolder = (path: string, { templateFolders }: Settings): boolean =>
  templateFolders.some((folder) => foldPath(`/${path}`).includes(foldPath(`/${folder}/`)));

/** Empty when it is not set. Another program's file may be in any state, and stops nothing here. */
async function pathSetIn(config: Host["config"], file: string, key: string): Promise<string> {
  try {
    const stored: unknown = JSON.parse((await config.read(file))?.trim() ?? "null");
    return anyFolder.safeParse(isRecord(stored) && stored[key]).data ?? "";
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ProblemError) return "";
    throw error;
  }
}

/** Tells templates, and the notes that we write or read for other ends, from the user's concepts. */
export async function nonConceptsOf({
  host,
  settings,
  catalog,
  feature,
  privacy,
}: Core): Promise<NonConcepts> {
  await privacy.look();
  const { current } = settings;
  const { map, principles } = guidePaths(feature, await catalog.index());
  const templates = await Promise.all(
    TEMPLATE_SETTINGS.map(([file, key]) => pathSetIn(host.config, file, key)),
  );
  const places: (readonly [NonConcept, string | null])[] = [
    ["archive", current.archiveFolder],
    ["lesson", current.lessons.folder],
    ["workflow", current.forge.folder],
    ["guide", map],
    ["guide", principles],
    ...templates.flatMap((place) => [place, `${place}.md`].map((at) => ["template", at] as const)),
    ["proposed", current.forge.outputFolder],
  ];
  return (path) =>
    isInTemplateFolder(path, current)
      ? "template"
      : (places.find(([, place]) => place && isInside(path, place))?.[0] ??
        (privacy.isFiltered(path) ? "filtered" : null));
}

import { ProblemError, type Problem } from "../ports/problem";
import { isInside, type Properties, type Vault } from "../ports/vault";
import { intendedProperties, spellingOf } from "./frontmatter";
import { inlineTagsOf, tagsOf } from "./node";

declare module "../ports/problem" {
  interface ProblemKinds {
    "note-excluded": { path: string };
    "local-only": { path: string };
  }
}

export interface PrivacyRules {
  readonly exclusions: Readonly<{
    folders: readonly string[];
    /** Without `#`. A tag also covers those nested under it. */
    tags: readonly string[];
    /** `name` for any value but false or none, or `name: value`. */
    properties: readonly string[];
  }>;
  readonly localOnlyFolders: readonly string[];
}

/** What the user keeps from indexes and models. An excluded note's name is kept back too. */
export class Privacy {
  constructor(
    private readonly vault: Vault,
    private readonly rules: () => PrivacyRules,
  ) {}

  excludes(path: string, text: string): boolean {
    const { folders, tags, properties: wanted } = this.rules().exclusions;
    if (folders.some((folder) => isInside(path, folder))) return true;
    if (tags.length + wanted.length === 0) return false;
    const properties = readableProperties(path, text);
    // Properties that cannot be read may hold the very tag that excludes the note.
    if (!properties) return true;
    const own = [...tagsOf(properties), ...inlineTagsOf(text)];
    return (
      tags.some((tag) => own.some((ownTag) => isInside(ownTag, tag))) ||
      wanted.some((rule) => hasProperty(properties, rule))
    );
  }

  isLocalOnly(path: string): boolean {
    return this.rules().localOnlyFolders.some((folder) => isInside(path, folder));
  }

  /** Why a note, existing or not, may not go to a model that is local or not. Null when it may. */
  async objection(path: string, toLocalModel: boolean): Promise<Problem | null> {
    const { tags, properties } = this.rules().exclusions;
    const text = tags.length + properties.length === 0 ? null : await this.vault.read(path);
    if (this.excludes(path, text ?? "")) return { code: "note-excluded", path };
    return !toLocalModel && this.isLocalOnly(path) ? { code: "local-only", path } : null;
  }

  /** A note that cannot be read may hold the very tag that excludes it. */
  async allows(path: string, toLocalModel: boolean): Promise<boolean> {
    try {
      return !(await this.objection(path, toLocalModel));
    } catch (error) {
      if (error instanceof ProblemError) return false;
      throw error;
    }
  }

  /** Whether a link's target, read as a path, lies in a folder that this model may not see. */
  namesWithheldFolder(target: string, toLocalModel: boolean): boolean {
    const path = target.replace(/^(?:\.{0,2}\/)+/, "");
    return this.excludes(path, "") || (!toLocalModel && this.isLocalOnly(path));
  }

  async assertSendable(paths: readonly string[], toLocalModel: boolean): Promise<void> {
    for (const path of paths) {
      const objection = await this.objection(path, toLocalModel);
      if (objection) throw new ProblemError(objection);
    }
  }
}

function readableProperties(path: string, text: string): Properties | null {
  try {
    return intendedProperties(path, text);
  } catch (error) {
    if (error instanceof ProblemError) return null;
    throw error;
  }
}

function hasProperty(properties: Properties, rule: string): boolean {
  const [name = "", ...rest] = rule.split(/[:：]/);
  const wanted = rest
    .join(":")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .toLowerCase();
  const values = [properties[spellingOf(properties, name.trim())]]
    .flat()
    .filter((value) => value !== null && value !== undefined)
    .map((value) =>
      (typeof value === "string" ? value : JSON.stringify(value)).trim().toLowerCase(),
    );
  return values.some((value) => (wanted === "" ? value !== "false" : value === wanted));
}

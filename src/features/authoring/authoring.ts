import { conceptFinder } from "../../core/engine/concept-finder";
import type { Razor } from "../../core/engine/razor";
import { pathsOf, type Source } from "../../core/engine/sources";
import { displayNameOf, isSameName } from "../../core/notes/concept-names";
import { noteNameOf, tidyName } from "../../core/notes/names";
import { namesakesOf } from "../../core/notes/namesakes";
import type { NoteEntry } from "../../core/notes/note-index";
import { optionalText, requiredText } from "../../core/notes/typed-text";
import { foldPath } from "../../core/ports/vault";
import { AT_ONCE, type Job } from "../../core/queue/job";
import type { LanguageChoice } from "../../core/queue/language-choice";
import { groupOf, type TaskGroup, type TaskRequest } from "../../core/queue/task";
import { childrenOf, DEFAULT_CHILD_LIMIT, type NamedChild } from "./children";
import { conceptNotesIn } from "./concept-notes";
import { CONTENT_SYNTHESIS } from "./content-task";
import { languageBeside } from "./language";
import { capturedLinks, type CapturedLink } from "./link-capture";
import { insisting, METADATA_SYNTHESIS, metadataRequest, type NewNote } from "./metadata-task";
import { splitRepeats } from "./naming";
import {
  conceptSchema,
  namesFor,
  normalizationRequest,
  phraseFor,
  type Concept,
  type Proceed,
} from "./normalization-task";
import { parentLinkRequest } from "./parent-link-task";

/** What the user should know before confirming a new note. */
export interface CreationPlan {
  readonly path: string;
  /** The note that is already at that path. If there is one, the name must change. */
  readonly takenBy: NoteEntry | null;
  /** The notes that the concept has already. */
  readonly existing: readonly NoteEntry[];
  readonly capturedLinks: readonly CapturedLink[];
}

interface DeepenOptions {
  /** The children to write, by name. All that have no note, if left out. */
  readonly names?: readonly string[];
  readonly limit?: number;
  readonly guidance?: string;
  readonly stubOnly?: boolean;
  /** In place of the parent's. */
  readonly language?: string;
}

const sequelsOfStub = (stubOnly = false): string[] => (stubOnly ? [] : [CONTENT_SYNTHESIS]);

/** New notes. A method that returns a `Job` has done nothing yet. */
export class Authoring {
  constructor(private readonly razor: Razor) {}

  /** Asks the model what a phrase means. Writes nothing; `conceptOf` gives the answer. */
  identify(
    phrase: string,
    name?: string,
    sources: readonly Source[] = [],
    language?: LanguageChoice,
  ): Job {
    const asked = phraseFor(requiredText(phrase), optionalText(name));
    const request = normalizationRequest({
      phrase: asked,
      language,
      ...(sources.length > 0 && { sources }),
    });
    return { requests: [request], ...AT_ONCE };
  }

  /** The same for the concept above these notes. Create it with them as `children`, or `linkToParent`. */
  identifyAbove(paths: readonly string[], language?: LanguageChoice): Job {
    return { requests: [normalizationRequest({ above: paths, language })], ...AT_ONCE };
  }

  /** The answer of a Normalization task that has completed. */
  async conceptOf(taskId: string): Promise<Concept> {
    return conceptSchema.parse(await this.razor.log.resultOf(taskId));
  }

  async plan(note: NewNote): Promise<CreationPlan> {
    const { vault, catalog } = this.razor;
    const { notesOf, placeFor } = await conceptNotesIn(this.razor);
    const concept = { ...note, name: requiredText(note.name) };
    const { path } = placeFor(concept);
    const index = await catalog.index();
    const namesakes = namesakesOf(index, path);
    const takenBy = namesakes.find((entry) => foldPath(entry.path) === foldPath(path)) ?? null;
    const couldCapture = !takenBy && namesakes.length > 0;
    return {
      path,
      takenBy,
      existing: notesOf(concept),
      capturedLinks: couldCapture ? await capturedLinks(vault, index, path) : [],
    };
  }

  /** The notes that the user confirmed, as one group, and each name once. */
  create(notes: readonly NewNote[], group?: Pick<TaskGroup, "label" | "constraints">): Job {
    const requests = splitRepeats(notes, ({ name }) => name).first.map((note) =>
      metadataRequest({
        ...note,
        name: tidyName(requiredText(note.name)),
        aliases: note.aliases?.map((alias) => optionalText(alias)),
        guidance: optionalText(note.guidance),
      }),
    );
    const sequels = sequelsOfStub(notes.every((note) => note.stubOnly));
    const follows = pathsOf(notes.flatMap(({ sources = [] }) => sources));
    return { requests, sequels, follows, group: group ?? groupOf(requests) };
  }

  /**
   * Takes each phrase all the way. With a type it is named as typed; without, the user has agreed
   * beforehand to the model's name and type. A chain stops short of writing when the concept turns
   * out to have a note already, or to be that of another phrase.
   */
  createFromPhrases(phrases: readonly string[], proceed: Proceed, language?: LanguageChoice): Job {
    const { nodeType, stubOnly, sources } = proceed;
    const guidance = optionalText(proceed.guidance);
    if (nodeType) {
      const common = {
        nodeType,
        stubOnly,
        sources,
        guidance,
        language,
        ...insisting(proceed.isForced),
      };
      return this.create(
        phrases.map((phrase) => ({
          ...common,
          ...namesFor(null, proceed.name ?? phrase, proceed.aliases),
          phrase,
        })),
      );
    }
    const name = proceed.name ? tidyName(requiredText(proceed.name)) : null;
    const aliases = proceed.aliases?.map((alias) => optionalText(alias));
    const requests: TaskRequest[] = splitRepeats(phrases, String).first.map((phrase) =>
      normalizationRequest({
        phrase: requiredText(phrase),
        language,
        proceed: { ...proceed, name, aliases, guidance },
      }),
    );
    const sequels = [METADATA_SYNTHESIS, ...sequelsOfStub(stubOnly)];
    return { requests, sequels, follows: pathsOf(sources ?? []), group: groupOf(requests) };
  }

  /** Puts notes under an existing one. Uses no model. */
  async linkToParent(parent: string, children: readonly string[]): Promise<Job> {
    const { path, node } = await this.razor.catalog.find(parent);
    const request = parentLinkRequest({ parent: path, children }, node?.nodeId ?? path);
    return { requests: [request], ...AT_ONCE };
  }

  async children(path: string): Promise<NamedChild[]> {
    const { catalog, types } = this.razor;
    const [notesOf, note] = [await conceptFinder(this.razor), await catalog.openAt(path)];
    const registry = await types.load();
    // Without its type a note names no children, and the user should hear why.
    if (!registry.find(note.node.nodeType)) registry.forWriting(note.node.nodeType);
    return childrenOf(note, await catalog.index(), notesOf, registry);
  }

  /** Writes a note's missing children as one group. Each links back to it. */
  async deepen(path: string, options: DeepenOptions = {}): Promise<Job> {
    const { names, limit = names?.length ?? DEFAULT_CHILD_LIMIT, stubOnly } = options;
    const guidance = optionalText(options.guidance);
    const { node, text } = await this.razor.catalog.openAt(path);
    const language = await languageBeside(this.razor, text, options.language);
    const isWanted = (name: string): boolean =>
      names?.some((wanted) => isSameName(wanted, name)) ?? true;
    const notes = (await this.children(path))
      .filter(({ name, existing }) => !existing && isWanted(name))
      .slice(0, limit)
      .map(({ name, target, type, description }): NewNote => ({
        name,
        nodeType: type,
        phrase: description,
        // The parent's link must reach the new file, whatever the naming template says today.
        fileName: noteNameOf(target),
        parents: [path],
        parentIds: { [path]: node.nodeId },
        guidance,
        language,
        stubOnly,
        onlyIfNew: true,
      }));
    const label = displayNameOf({ path, ...node });
    return this.create(notes, { label, constraints: { limit, guidance } });
  }
}

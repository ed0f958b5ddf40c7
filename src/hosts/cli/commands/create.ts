import type { Command } from "commander";
import type { NewNote } from "../../../features/authoring/metadata-task";
import {
  areOneConcept,
  joinAliases,
  splitAliases,
  splitRepeats,
} from "../../../features/authoring/naming";
import {
  isNameOf,
  likeliestType,
  namesFor,
  type Concept,
} from "../../../features/authoring/normalization-task";
import type { Source } from "../../../features/authoring/sources";
import { editorWords } from "../../../i18n/editor-words";
import { percent } from "../../../core/words/format";
import { NODE_TYPES, type NodeType } from "../../../core/notes/node-types";
import type { NoteEntry } from "../../../core/notes/note-index";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { PRIORITIES, type Priority, type TaskRecord } from "../../../core/queue/task";
import type { CommandTools, Report } from "../../../core/commands/command";
import { findPaths, findSources, sourceOption } from "../../../core/commands/note-arguments";
import { choiceOption, repeatable, UsageError } from "../options";
import { startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { reportTasks, settle } from "../../../core/commands/task-report";

interface CreateOptions {
  readonly type?: NodeType;
  readonly name?: string;
  readonly alias?: readonly string[];
  readonly stub?: true;
  readonly force?: true;
  readonly from?: readonly string[];
  readonly priority?: Priority;
}

export function addCreateCommand({ program, words, action }: CommandTools): void {
  const { help } = words;
  const creating = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .addOption(choiceOption(words, "--type <type>", help.type, NODE_TYPES))
      .option("--name <name>", help.name)
      .option("--alias <alias>", editorWords(words).naming.aliasFlag, repeatable)
      .option("--stub", help.stub)
      .option("--force", help.force)
      .addOption(sourceOption(words))
      .addOption(choiceOption(words, "--priority <priority>", help.priority, PRIORITIES));

  creating("create <concept...>", help.create).action(
    action(async (session, phrases: string[], options: CreateOptions) =>
      new Creation(session, options, await findSources(session, options.from)).fromPhrases(phrases),
    ),
  );
  creating("abstract <note...>", help.abstract).action(
    action(async (session, notes: string[], options: CreateOptions) =>
      new Creation(session, options, await findSources(session, options.from)).above(
        await findPaths(session, notes),
      ),
    ),
  );
}

/** One run of `create` or `abstract`: the questions, then the work. */
class Creation {
  private readonly tasks: TaskRecord[] = [];
  /** Notes that the user took instead of new ones. */
  private readonly reused = new Set<NoteEntry>();
  private readonly declined = new Set<string>();
  /** With a type given and nobody to ask, the model's name is taken as it is. */
  private readonly unattended: boolean;

  constructor(
    private readonly session: Session,
    private readonly options: CreateOptions,
    private readonly sources: readonly Source[],
  ) {
    const { takesDefaults, isInteractive } = session.terminal;
    this.unattended = takesDefaults || (options.type !== undefined && !isInteractive);
  }

  async fromPhrases(phrases: readonly string[]): Promise<Report> {
    const {
      razor: { authoring },
      words,
      options: { preview },
    } = this.session;
    const { type, name, alias, force } = this.options;
    if (name !== undefined && phrases.length > 1) throw new UsageError(words.usage.nameForOne);
    if (alias && phrases.length > 1) throw new UsageError(editorWords(words).naming.aliasForOne);
    const { first, repeats } = splitRepeats(phrases, String);
    this.leaveOut(repeats);

    const wanted: string[] = [];
    for (const phrase of first) {
      if (!(await this.reuses(await authoring.existingNotes(name ?? phrase)))) wanted.push(phrase);
    }
    if ((preview ?? (this.unattended && !force)) && !(type && name)) {
      await this.createUnattended(wanted);
    } else {
      const notes: NewNote[] = [];
      for (const phrase of wanted) {
        const note = await this.choose(phrase, authoring.identify(phrase, name), phrase);
        if (!note) continue;
        const isListed = (other: NewNote): boolean =>
          areOneConcept(other, note) && (!force || isNameOf(other, note.name));
        if (notes.some(isListed)) this.leaveOut([phrase]);
        else if (await this.agreesTo(note)) notes.push(note);
      }
      await this.start(authoring.create(notes));
    }
    return reportTasks(this.session, this.tasks, [...this.reused]);
  }

  /** If the concept above has a note already, the children are put under that one. */
  async above(children: readonly string[]): Promise<Report> {
    const { authoring } = this.session.razor;
    const { name } = this.options;
    const identification = name ? authoring.identify(name) : authoring.identifyAbove(children);
    const note = await this.choose(children.join(", "), identification);
    if (note && (await this.agreesTo(note)))
      await this.start(authoring.create([{ ...note, children }]));
    for (const { path } of this.reused)
      await this.start(await authoring.linkToParent(path, children));
    return reportTasks(this.session, this.tasks, [...this.reused]);
  }

  private leaveOut(repeats: readonly string[]): void {
    const { terminal, words } = this.session;
    if (repeats.length > 0) terminal.say(editorWords(words).naming.repeated(repeats));
  }

  private async start(job: Job): Promise<TaskRecord[]> {
    const tasks = await startJob(this.session, { priority: this.options.priority, ...job });
    this.tasks.push(...tasks);
    return tasks;
  }

  /** The whole chain is queued at once, so that it survives a restart from its first step. */
  private async createUnattended(phrases: readonly string[]): Promise<void> {
    const { authoring, notes } = this.session.razor;
    const { type: nodeType, name, alias: aliases, stub: stubOnly } = this.options;
    await this.start(
      authoring.createFromPhrases(phrases, {
        nodeType,
        name,
        aliases,
        stubOnly,
        sources: this.sources,
      }),
    );
    for (const { taskId, undoPointer } of await settle(this.session, this.tasks)) {
      const [path = ""] = undoPointer === null ? await authoring.notesMetBy(taskId) : [];
      const existing = (await notes.index()).at(path);
      if (existing) this.reused.add(existing);
    }
  }

  /** Null when the model could not be asked; its task then tells why. */
  private async choose(subject: string, identification: Job, phrase = ""): Promise<NewNote | null> {
    const {
      razor,
      terminal,
      words,
      options: { preview },
    } = this.session;
    const { type, name, alias, stub: stubOnly } = this.options;
    const common = { stubOnly, sources: this.sources, allowNamesakes: true };
    if (type && name) return { ...common, ...namesFor(null, name, alias), phrase, nodeType: type };

    if (!this.unattended && !preview)
      terminal.assertAnswerable(words.questions.typeAndName(subject));
    const [task] = await settle(this.session, await this.start(identification));
    if (task?.status !== "Completed") return null;
    const concept = await razor.authoring.conceptOf(task.taskId);
    const asks = !this.unattended;
    const chosen =
      name ?? (asks ? await terminal.text(words.questions.name, concept.name) : concept.name);
    // A name that was given beforehand is what the model was asked about.
    const isCorrected = name === undefined && !isNameOf(concept, chosen);
    const nodeType = type ?? (await this.askType(chosen, isCorrected ? null : concept));
    const offered = namesFor(concept, chosen).aliases;
    return {
      ...common,
      ...namesFor(concept, chosen, alias ?? (asks ? await this.askAliases(offered) : undefined)),
      nodeType,
      ...(!isCorrected && { phrase, suggestedType: type ? undefined : likeliestType(concept) }),
    };
  }

  /** With no concept, there is no guess to show. */
  private askType(name: string, concept: Concept | null): Promise<NodeType> {
    const { terminal, words } = this.session;
    return terminal.choose(
      `${name}: ${words.questions.type}`,
      concept?.candidates.map(({ nodeType, probability, reason }) => [
        nodeType,
        `${words.nodeType(nodeType).padEnd(9)} ${percent(probability).padStart(4)}  ${reason}`,
      ]) ?? NODE_TYPES.map((nodeType) => [nodeType, words.nodeType(nodeType)]),
    );
  }

  /** Undefined when the user leaves them to the model. */
  private async askAliases(offered: readonly string[]): Promise<string[] | undefined> {
    const { terminal, words } = this.session;
    const line = joinAliases(offered);
    const answer = await terminal.text(editorWords(words).naming.aliasQuestion, line);
    if (answer === line) return undefined;
    return answer === "-" ? [] : splitAliases(answer);
  }

  private async agreesTo(note: NewNote): Promise<boolean> {
    const { razor, terminal, words } = this.session;
    const { existing, takenBy, capturedLinks } = await razor.authoring.plan(note);
    if (await this.reuses(existing)) return false;
    if (takenBy) throw new ProblemError({ code: "name-taken", path: takenBy.path });
    const [captured] = capturedLinks;
    if (!captured) return true;
    const question = words.questions.capture(capturedLinks.length, captured.nowReaches);
    return terminal.confirm(question, this.options.force === true);
  }

  /** Offers the first of these notes that the user has not turned down already. */
  private async reuses(existing: readonly NoteEntry[]): Promise<boolean> {
    const { terminal, words } = this.session;
    const offer = existing.find((entry) => !this.declined.has(entry.path));
    if (!offer || this.options.force) return false;
    const reused = await terminal.confirm(words.questions.useExisting(offer.path), true);
    if (reused) this.reused.add(offer);
    else this.declined.add(offer.path);
    return reused;
  }
}

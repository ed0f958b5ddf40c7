import type { Command } from "commander";
import type { NewNote } from "../../authoring/metadata-task";
import { likeliestType, NORMALIZATION, type Concept } from "../../authoring/normalization-task";
import type { Source } from "../../authoring/sources";
import { percent } from "../../i18n/format";
import { NODE_TYPES, type NodeType } from "../../notes/node-types";
import type { NoteEntry } from "../../notes/note-index";
import { ProblemError } from "../../ports/problem";
import type { Job } from "../../queue/job";
import { PRIORITIES, type Priority, type TaskRecord } from "../../queue/task";
import type { CommandTools, Report } from "../command";
import { findPaths, findSources, sourceOption } from "../note-arguments";
import { choiceOption, UsageError } from "../options";
import { startJob } from "../preview";
import type { Session } from "../session";
import { reportTasks, settle } from "../task-report";

interface CreateOptions {
  readonly type?: NodeType;
  readonly name?: string;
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
    const { type, name, force } = this.options;
    if (name !== undefined && phrases.length > 1) throw new UsageError(words.usage.nameForOne);

    const wanted: string[] = [];
    for (const phrase of phrases) {
      if (!(await this.reuses(await authoring.existingNotes(name ?? phrase)))) wanted.push(phrase);
    }
    if ((preview ?? (this.unattended && !force)) && !(type && name)) {
      await this.createUnattended(wanted);
    } else {
      const notes: NewNote[] = [];
      for (const phrase of wanted) {
        const note = await this.choose(phrase, authoring.identify(phrase));
        if (note && (await this.agreesTo(note))) notes.push({ ...note, phrase });
      }
      await this.start(authoring.create(notes));
    }
    return reportTasks(this.session, this.tasks, [...this.reused]);
  }

  /** If the concept above has a note already, the children are put under that one. */
  async above(children: readonly string[]): Promise<Report> {
    const { authoring } = this.session.razor;
    const note = await this.choose(children.join(", "), authoring.identifyAbove(children));
    if (note && (await this.agreesTo(note)))
      await this.start(authoring.create([{ ...note, children }]));
    for (const { path } of this.reused)
      await this.start(await authoring.linkToParent(path, children));
    return reportTasks(this.session, this.tasks, [...this.reused]);
  }

  private async start(job: Job): Promise<TaskRecord[]> {
    const tasks = await startJob(this.session, { priority: this.options.priority, ...job });
    this.tasks.push(...tasks);
    return tasks;
  }

  /** The whole chain is queued at once, so that it survives a restart from its first step. */
  private async createUnattended(phrases: readonly string[]): Promise<void> {
    const { authoring, notes } = this.session.razor;
    const { type: nodeType, name, stub: stubOnly } = this.options;
    await this.start(
      authoring.createFromPhrases(phrases, { nodeType, name, stubOnly, sources: this.sources }),
    );
    for (const { taskId, taskType, status } of await settle(this.session, this.tasks)) {
      if (taskType !== NORMALIZATION || status !== "Completed") continue;
      const [path = ""] = (await authoring.conceptOf(taskId)).existingPaths;
      const existing = (await notes.index()).at(path);
      if (existing) this.reused.add(existing);
    }
  }

  /** Null when the model could not be asked; its task then tells why. */
  private async choose(subject: string, identification: Job): Promise<NewNote | null> {
    const {
      razor,
      terminal,
      words,
      options: { preview },
    } = this.session;
    const { type, name, stub: stubOnly } = this.options;
    const common = { stubOnly, sources: this.sources, allowNamesakes: true };
    if (type && name) return { ...common, name, nodeType: type };

    if (!this.unattended && !preview)
      terminal.assertAnswerable(words.questions.typeAndName(subject));
    const [task] = await settle(this.session, await this.start(identification));
    if (task?.status !== "Completed") return null;
    const concept = await razor.authoring.conceptOf(task.taskId);
    return {
      ...common,
      english: concept.english,
      aliases: concept.aliases,
      ...(!type && { suggestedType: likeliestType(concept) }),
      nodeType: type ?? (await this.askType(concept)),
      name:
        name ??
        (this.unattended ? concept.name : await terminal.text(words.questions.name, concept.name)),
    };
  }

  private askType({ name, candidates }: Concept): Promise<NodeType> {
    const { terminal, words } = this.session;
    return terminal.choose(
      `${name}: ${words.questions.type}`,
      candidates.map(({ nodeType, probability, reason }) => [
        nodeType,
        `${words.nodeType(nodeType).padEnd(9)} ${percent(probability).padStart(4)}  ${reason}`,
      ]),
    );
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

import type { NewNote } from "../../authoring/metadata-task";
import { NORMALIZATION, type Concept } from "../../authoring/normalization-task";
import { percent } from "../../i18n/format";
import { NODE_TYPES, type NodeType } from "../../notes/node-types";
import type { NoteEntry } from "../../notes/note-index";
import { ProblemError } from "../../ports/problem";
import { PRIORITIES, type Priority, type TaskRecord } from "../../queue/task";
import type { CommandTools, Report } from "../command";
import { choiceOption, UsageError } from "../options";
import type { Session } from "../session";
import { reportTasks, settle } from "../task-report";

interface CreateOptions {
  readonly type?: NodeType;
  readonly name?: string;
  readonly stub?: true;
  readonly force?: true;
  readonly priority?: Priority;
}

export function addCreateCommand({ program, words, action }: CommandTools): void {
  const { help } = words;
  program
    .command("create <concept...>")
    .description(help.create)
    .addOption(choiceOption(words, "--type <type>", help.type, NODE_TYPES))
    .option("--name <name>", help.name)
    .option("--stub", help.stub)
    .option("--force", help.force)
    .addOption(choiceOption(words, "--priority <priority>", help.priority, PRIORITIES))
    .action(
      action((session, phrases: string[], options: CreateOptions) =>
        new Creation(session, options).run(phrases),
      ),
    );
}

/** One run of `create`: the questions, then the work. */
class Creation {
  private readonly tasks: TaskRecord[] = [];
  /** Notes that the user took instead of new ones. */
  private readonly reused = new Set<NoteEntry>();
  private readonly declined = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly options: CreateOptions,
  ) {}

  async run(phrases: readonly string[]): Promise<Report> {
    const { razor, terminal, words } = this.session;
    const { type, name, force, priority } = this.options;
    if (name !== undefined && phrases.length > 1) throw new UsageError(words.usage.nameForOne);

    const wanted: string[] = [];
    for (const phrase of phrases) {
      if (!(await this.reuses(await razor.authoring.existingNotes(name ?? phrase))))
        wanted.push(phrase);
    }
    // With a type given and nobody to ask, the model's name is taken as it is.
    const unattended = terminal.takesDefaults || (type !== undefined && !terminal.isInteractive);
    if (unattended && !force && !(type && name)) {
      await this.createUnattended(wanted);
    } else {
      const notes: NewNote[] = [];
      for (const phrase of wanted) {
        const note = await this.choose(phrase, unattended);
        if (note && (await this.agreesTo(note))) notes.push(note);
      }
      if (notes.length > 0) this.tasks.push(...(await razor.authoring.create(notes, { priority })));
    }
    return reportTasks(this.session, this.tasks, [...this.reused]);
  }

  /** The whole chain is queued at once, so that it survives a restart from its first step. */
  private async createUnattended(phrases: readonly string[]): Promise<void> {
    if (phrases.length === 0) return;
    const { authoring, notes } = this.session.razor;
    const { type = null, name = null, stub = false, priority } = this.options;
    const proceed = { nodeType: type, name, stubOnly: stub };
    this.tasks.push(...(await authoring.createFromPhrases(phrases, proceed, { priority })));
    for (const { taskId, taskType, status } of await settle(this.session, this.tasks)) {
      if (taskType !== NORMALIZATION || status !== "Completed") continue;
      const [path = ""] = (await authoring.conceptOf(taskId)).existingPaths;
      const existing = (await notes.index()).at(path);
      if (existing) this.reused.add(existing);
    }
  }

  /** Null when the model could not be asked; its task then tells why. */
  private async choose(phrase: string, unattended: boolean): Promise<NewNote | null> {
    const { razor, terminal, words } = this.session;
    const { type, name, stub: stubOnly } = this.options;
    const common = { phrase, stubOnly, allowNamesakes: true };
    if (type && name) return { ...common, name, nodeType: type };

    if (!unattended) terminal.assertAnswerable(words.questions.typeAndName(phrase));
    const [task] = await settle(this.session, await razor.authoring.identify(phrase));
    if (task) this.tasks.push(task);
    if (task?.status !== "Completed") return null;
    const concept = await razor.authoring.conceptOf(task.taskId);
    return {
      ...common,
      english: concept.english,
      aliases: concept.aliases,
      nodeType: type ?? (await this.askType(concept)),
      name:
        name ??
        (unattended ? concept.name : await terminal.text(words.questions.name, concept.name)),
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

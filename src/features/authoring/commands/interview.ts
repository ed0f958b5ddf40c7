import type { Report } from "../../../core/commands/command";
import { contextOf, type ContextFlags } from "../../../core/commands/context-fields";
import type { Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks, settle } from "../../../core/commands/task-report";
import { areOneConcept } from "../../../core/notes/concept-names";
import type { NodeType } from "../../../core/notes/node-types";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import type { Priority, TaskRecord } from "../../../core/queue/task";
import { percent } from "../../../core/words/format";
import { Authoring } from "../authoring";
import { aliasLineOf, type ConceptChoice } from "../choice";
import type { NewNote } from "../metadata-task";
import { isCorrected, listStep, nextStep, type CreationWish, type StepOf } from "../next-step";
import { conceptSchema, isNameOf, type Concept } from "../normalization-task";
import { suggestionsFor } from "../suggestions";
import { authoringWords } from "../words";
import { KnownNotes } from "./known-notes";

/** One run of `create` or `abstract`: it takes the console's steps, with a question where that has a control. */
export class Interview {
  private readonly tasks: TaskRecord[] = [];
  private readonly known: KnownNotes;
  /** With a type given and nobody to ask, the rest takes its default. */
  private readonly unattended: boolean;
  private readonly say: ReturnType<typeof authoringWords>;

  constructor(
    private readonly session: Session,
    private readonly wish: CreationWish,
    private readonly flags: ContextFlags & Readonly<{ force?: boolean; priority?: Priority }>,
  ) {
    const { takesDefaults, isInteractive } = session.terminal;
    this.unattended = takesDefaults || (Boolean(wish.nodeType) && !isInteractive);
    this.say = authoringWords(session.words);
    this.known = new KnownNotes(session, wish);
  }

  async fromPhrases(): Promise<Report> {
    const { razor, options, terminal, words } = this.session;
    const { wish, flags } = this;
    const list = await listStep(razor, wish, (existing) => this.known.takes(existing));
    this.leaveOut(list.repeats);
    // A preview ends before the report that would say so.
    if (options.preview) for (const path of list.skipped) terminal.say(words.existing(path));
    const isOneTyped = Boolean(wish.nodeType) && wish.phrases.length === 1;
    if ((options.preview ?? (this.unattended && !flags.force)) && !isOneTyped) {
      this.known.tell(list.similar);
      await this.startAll(list.job);
    } else await this.askEach(list.wanted);
    for (const job of this.known.taken.values()) if (job) await this.start(job);
    this.tasks.push(...this.known.held);

    const report = await this.report();
    const [existing] = this.tasks.length === 0 ? this.known.taken.keys() : [];
    return { ...report, json: { ...report.json, existing } };
  }

  /** If the concept above has a note already, the children are put under that one. */
  async above(children: readonly string[]): Promise<Report> {
    const step = await this.toCreation(this.wish, children.join(", "));
    if (step && (await this.agreesTo(step))) await this.start(step.job);
    for (const path of this.known.taken.keys())
      await this.start(await this.session.razor.get(Authoring).linkToParent(path, children));
    return this.report();
  }

  private async report(): Promise<Report> {
    const index = await this.session.razor.catalog.index();
    const existing = [...this.known.taken].flatMap(([path, job]) =>
      job ? [] : (index.at(path) ?? []),
    );
    const report = await reportTasks(this.session, this.tasks, existing);
    const { json, lines } = await this.known.report();
    return { ...report, json: { ...report.json, ...json }, lines: [...report.lines, ...lines] };
  }

  private leaveOut(repeats: readonly string[]): void {
    if (repeats.length > 0) this.session.terminal.say(this.say.repeated(repeats));
  }

  private async start(job: Job): Promise<TaskRecord[]> {
    const { flags, session } = this;
    const tasks = await startJob(session, {
      priority: flags.priority,
      ...job,
      context: contextOf(flags),
    });
    this.tasks.push(...tasks);
    return tasks;
  }

  /** The whole chain is queued at once, so that it survives a restart from its first step. */
  private async startAll(job: Job): Promise<void> {
    const { razor } = this.session;
    const tasks = await settle(this.session, await this.start(job));
    const names: string[] = [];
    for (const { taskId, status, undoPointer } of tasks) {
      if (status !== "Completed" || undoPointer !== null) continue;
      const [met] = await razor.log.notesMetBy(taskId);
      const concept = conceptSchema.safeParse(await razor.log.resultOf(taskId)).data;
      if (met) this.known.taken.set(met, null);
      else if (concept) names.push(concept.name, ...concept.aliases);
    }
    const written = tasks.flatMap(({ paths }) => paths);
    if (names.length > 0) this.known.tell(await suggestionsFor(razor, names, written));
  }

  private async askEach(phrases: readonly string[]): Promise<void> {
    const notes: NewNote[] = [];
    for (const phrase of phrases) {
      const step = await this.toCreation({ ...this.wish, phrases: [phrase] }, phrase);
      if (!step) continue;
      const { note } = step;
      const isListed = (other: NewNote): boolean =>
        areOneConcept(other, note) && (!this.flags.force || isNameOf(other, note.name));
      if (notes.some(isListed)) this.leaveOut([phrase]);
      else if (await this.agreesTo(step)) notes.push(note);
    }
    // The concept may get a note while its task waits, and then nobody is there to ask.
    const onlyIfNew = this.unattended && !this.flags.force;
    const job = this.session.razor
      .get(Authoring)
      .create(notes.map((note) => ({ ...note, onlyIfNew })));
    await (onlyIfNew ? this.startAll(job) : this.start(job));
  }

  /** Null when the user took a similar note, or the model could not be asked; its task then tells why. */
  private async toCreation(wish: CreationWish, subject: string): Promise<StepOf<"create"> | null> {
    const { razor, terminal, options } = this.session;
    const step = await nextStep(razor, wish);
    if (step?.kind !== "identify") return step?.kind === "create" ? step : null;
    if (!this.unattended && !options.preview)
      terminal.assertAnswerable(this.say.questions.typeAndName(subject));
    if (await this.known.takesSimilar(step.similar)) return null;
    const [task] = await settle(this.session, await this.start(step.job));
    if (task?.status !== "Completed") return null;
    const choice = await this.choose(await razor.get(Authoring).conceptOf(task.taskId));
    const isForced = this.known.hasDeclined(step.existing) || wish.isForced;
    return this.toCreation({ ...wish, choice, isForced }, subject);
  }

  private async choose(concept: Concept): Promise<ConceptChoice> {
    const { wish, unattended, say } = this;
    const { terminal } = this.session;
    const name =
      wish.name ??
      (unattended ? concept.name : await terminal.text(say.questions.name, concept.name));
    const named = { concept, name, nodeType: null, aliases: null };
    const nodeType = wish.nodeType ?? (await this.askType(named));
    if (unattended || wish.aliases) return { ...named, nodeType };
    const offered = aliasLineOf(named);
    const line = await terminal.text(say.questions.aliases, offered);
    return { ...named, nodeType, aliases: line === offered ? null : line.replace(/^-$/, "") };
  }

  /** Under a corrected name, there is no guess to show. */
  private askType(choice: ConceptChoice): Promise<NodeType> {
    const { terminal, words } = this.session;
    return terminal.choose(
      `${choice.name}: ${this.say.questions.type}`,
      isCorrected(this.wish, choice)
        ? this.session.razor.types.current.ids.map((id) => [id, words.nodeType(id)])
        : choice.concept.candidates.map(({ nodeType, probability, reason }) => [
            nodeType,
            `${words.nodeType(nodeType).padEnd(9)} ${percent(probability).padStart(4)}  ${reason}`,
          ]),
    );
  }

  private async agreesTo({
    existing,
    similar,
    plan: { takenBy, capturedLinks },
  }: StepOf<"create">): Promise<boolean> {
    if (await this.known.takes(existing)) return false;
    if (takenBy) throw new ProblemError({ code: "name-taken", path: takenBy.path });
    if (await this.known.takesSimilar(similar)) return false;
    const [captured] = capturedLinks;
    if (!captured) return true;
    const question = this.say.questions.capture(capturedLinks.length, captured.nowReaches);
    return this.session.terminal.confirm(question, this.flags.force === true);
  }
}

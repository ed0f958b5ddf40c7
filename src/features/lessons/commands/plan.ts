import type { Report } from "../../../core/commands/command";
import type { Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks, settle } from "../../../core/commands/task-report";
import { noteNameOf } from "../../../core/notes/names";
import type { Job } from "../../../core/queue/job";
import type { TaskRecord } from "../../../core/queue/task";
import { carriersIn } from "../deposit-task";
import { PARTS_KEPT, RESOLUTIONS, reworded, type Plan, type PlanItem } from "../draft";
import { Lessons } from "../lessons";
import { changeLine, lessonWords, opinionOf, type LessonWords } from "../words";

function describeItem(item: PlanItem, place: number, words: LessonWords): string[] {
  const { draft, carrier, inferred, relations, review } = item;
  const mark = (part: string): string =>
    inferred.some((other) => other === part) ? ` (${words.plan.inferred})` : "";
  return [
    `${place + 1}. ${words.carriers[carrier]}: ${draft.title}`,
    ...(review ? [`   ${opinionOf(review, words)}`] : []),
    ...PARTS_KEPT[carrier].map(
      (part) => `   ${words.parts[part]}${mark(part)}: ${draft[part].replaceAll("\n", "; ")}`,
    ),
    ...(carrier === "lesson" ? relations : []).map(
      ({ kind, path, reason, resolution }) =>
        `   ! ${words.plan.relations[kind](noteNameOf(path))}: ${reason} → ${words.plan.resolutions[resolution]}`,
    ),
  ];
}

const describePlan = ({ items }: Plan, words: LessonWords): string[] =>
  items.flatMap((item, place) =>
    item.included
      ? describeItem(item, place, words)
      : `${place + 1}. ${item.draft.title} (${words.plan.leftOut})`,
  );

/** Choices for the terminal, each once. The first is the default. */
const named = <Choice extends string>(
  names: Readonly<Record<Choice, string>>,
  ...choices: Choice[]
): [Choice, string][] => [...new Set(choices)].map((choice) => [choice, names[choice]]);

async function adjust({ razor, terminal }: Session, planned: PlanItem): Promise<PlanItem> {
  const words = lessonWords(razor.words);
  if (!(await terminal.confirm(words.terminal.include(planned.draft.title), planned.included)))
    return { ...planned, included: false };
  const carriers = named(words.carriers, planned.carrier, ...carriersIn(razor));
  const carrier = await terminal.choose(words.plan.keepAs, carriers);
  let item: PlanItem = { ...planned, included: true, carrier, relations: [] };
  for (const relation of planned.relations) {
    const choices = named(words.plan.resolutions, relation.resolution, ...RESOLUTIONS);
    const question = words.plan.relations[relation.kind](noteNameOf(relation.path));
    const resolution =
      carrier === "lesson" ? await terminal.choose(question, choices) : relation.resolution;
    item.relations.push({ ...relation, resolution });
  }
  if (await terminal.confirm(words.terminal.reword, false)) {
    for (const part of PARTS_KEPT[carrier])
      item = reworded(item, part, await terminal.text(words.parts[part], item.draft[part]));
  }
  return item;
}

/** A line that says so, if any draft waits. */
export async function stillWaiting({ razor, words: all }: Session): Promise<string[]> {
  const words = lessonWords(all);
  const plan = await razor.get(Lessons).waitingPlan();
  return plan ? [`${words.plan.waiting} ${words.terminal.toConfirm}`] : [];
}

/** Shows the plan, lets the user adjust it, and writes it if they agree. `earlier` are the tasks that made it. */
export async function confirmPlan(
  session: Session,
  drafted: Plan,
  earlier: readonly TaskRecord[],
): Promise<Report> {
  const { terminal } = session;
  const lessons = session.razor.get(Lessons);
  const words = lessonWords(session.words);
  const choices = named(words.terminal.choices, "write", "adjust", "later");
  let plan = drafted;
  for (;;) {
    terminal.say(describePlan(plan, words).join("\n"));
    const answer = terminal.takesDefaults
      ? "write"
      : await terminal.choose(words.terminal.question, choices);
    if (answer === "write") break;
    if (answer === "later")
      return { json: { tasks: earlier, plan: plan.items }, lines: [words.terminal.toConfirm] };
    const items: PlanItem[] = [];
    for (const item of plan.items) items.push(await adjust(session, item));
    plan = { items };
    await lessons.savePlan(plan);
  }
  const queued = await startJob(session, lessons.deposit(plan));
  const report = await reportTasks(session, [...earlier, ...queued]);
  const changes = await lessons.reportOf(queued[0]?.taskId ?? "");
  const { pending } = await lessons.inbox();
  return {
    ...report,
    json: { ...report.json, plan: plan.items, changes, pending },
    lines: [
      ...changes.map((change) => changeLine(change, words)),
      ...report.lines,
      ...(await stillWaiting(session)),
    ],
  };
}

/** Sees a job that drafts a plan through, and goes on to the plan unless it `stopsAtPlan`. */
export async function draftPlan(session: Session, job: Job, stopsAtPlan = false): Promise<Report> {
  const { razor, terminal, options } = session;
  const words = lessonWords(session.words);
  if (!stopsAtPlan && !options.preview) terminal.assertAnswerable(words.terminal.question);
  const tasks = await settle(session, await startJob(session, job));
  const lessons = razor.get(Lessons);
  const plan = tasks.every(({ status }) => status === "Completed") && (await lessons.waitingPlan());
  if (!plan) {
    const report = await reportTasks(session, tasks);
    return { ...report, lines: [...report.lines, ...(await stillWaiting(session))] };
  }
  // What was put off earlier is no part of this answer, least of all of `--yes`.
  const own = lessons.draftedBy(job);
  const items = plan.items.filter(({ candidateId }) => own.has(candidateId));
  if (!stopsAtPlan) return confirmPlan(session, { items }, tasks);
  return {
    json: { tasks, plan: plan.items },
    lines: [...describePlan(plan, words), words.terminal.toConfirm],
  };
}

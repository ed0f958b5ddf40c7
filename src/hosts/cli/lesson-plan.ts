import type { CliWords } from "../../i18n/cli-words";
import { changeLine } from "../../features/lessons/words/index";
import { CARRIERS } from "../../features/lessons/candidate";
import {
  partsKept,
  RESOLUTIONS,
  reworded,
  type Plan,
  type PlanItem,
} from "../../features/lessons/draft";
import { noteNameOf } from "../../core/notes/names";
import type { TaskRecord } from "../../core/queue/task";
import type { Report } from "../../core/commands/command";
import { startJob } from "../../core/commands/preview";
import type { Session } from "./session";
import { reportTasks } from "../../core/commands/task-report";

function describeItem(item: PlanItem, place: number, words: CliWords["lessons"]): string[] {
  const { draft, carrier, inferred, relations } = item;
  const mark = (part: string): string =>
    inferred.some((other) => other === part) ? ` (${words.plan.inferred})` : "";
  return [
    `${place + 1}. ${words.carriers[carrier]}: ${draft.title}`,
    ...partsKept(item).map(
      (part) => `   ${words.parts[part]}${mark(part)}: ${draft[part].replaceAll("\n", "; ")}`,
    ),
    ...(carrier === "lesson" ? relations : []).map(
      ({ kind, path, reason, resolution }) =>
        `   ! ${words.plan.relations[kind](noteNameOf(path))}: ${reason} → ${words.plan.resolutions[resolution]}`,
    ),
  ];
}

export const describePlan = ({ items }: Plan, words: CliWords["lessons"]): string[] =>
  items.flatMap((item, place) => (item.included ? describeItem(item, place, words) : []));

const withFirst = <T>(first: T, all: readonly T[]): T[] => [
  first,
  ...all.filter((other) => other !== first),
];

async function adjust({ terminal, words: all }: Session, planned: PlanItem): Promise<PlanItem> {
  const words = all.lessons;
  if (!(await terminal.confirm(words.cli.include(planned.draft.title), planned.included)))
    return { ...planned, included: false };
  const carriers = withFirst(planned.carrier, CARRIERS).map(
    (one) => [one, words.carriers[one]] as const,
  );
  let item: PlanItem = {
    ...planned,
    included: true,
    carrier: await terminal.choose(words.plan.keepAs, carriers),
    relations: [],
  };
  for (const relation of planned.relations) {
    const choices = withFirst(relation.resolution, RESOLUTIONS).map(
      (one) => [one, words.plan.resolutions[one]] as const,
    );
    const question = words.plan.relations[relation.kind](noteNameOf(relation.path));
    item.relations.push(
      item.carrier === "lesson"
        ? { ...relation, resolution: await terminal.choose(question, choices) }
        : relation,
    );
  }
  if (await terminal.confirm(words.cli.reword, false)) {
    for (const part of partsKept(item))
      item = reworded(item, part, await terminal.text(words.parts[part], item.draft[part]));
  }
  return item;
}

/** Shows the plan, lets the user adjust it, and writes it if they agree. `earlier` are the tasks that made it. */
export async function confirmPlan(
  session: Session,
  drafted: Plan,
  earlier: readonly TaskRecord[],
): Promise<Report> {
  const { razor, terminal } = session;
  const words = session.words.lessons;
  const choices = (["write", "adjust", "later"] as const).map(
    (one) => [one, words.cli.choices[one]] as const,
  );
  let plan = drafted;
  for (;;) {
    terminal.say(describePlan(plan, words).join("\n"));
    const answer = terminal.takesDefaults
      ? "write"
      : await terminal.choose(words.cli.question, choices);
    if (answer === "write") break;
    if (answer === "later")
      return { json: { tasks: earlier, plan: drafted.items }, lines: [words.cli.toConfirm] };
    const items: PlanItem[] = [];
    for (const item of plan.items) items.push(await adjust(session, item));
    plan = { items };
  }
  const queued = await startJob(session, razor.lessons.deposit(plan));
  const report = await reportTasks(session, [...earlier, ...queued]);
  const changes = await razor.lessons.reportOf(queued[0]?.taskId ?? "");
  return {
    ...report,
    json: {
      ...report.json,
      plan: plan.items,
      changes,
      pending: (await razor.lessons.inbox()).pending,
    },
    lines: [...changes.map((change) => changeLine(change, words)), ...report.lines],
  };
}

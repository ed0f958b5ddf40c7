import { inLanguage, type Language } from "../ports/language";
import { TRIGGERS, type Decision, type DecisionTrigger } from "../trace/decisions";
import { ranked } from "./salience";
import { inOrder, seal, type Placed, type Sealed, type Trace } from "./trace-view";

/** Being queued and completing are narrated too, so that every trace has something to tell. */
export type Turn = Decision | "queue" | "complete";

export interface Template {
  /** Ends in its version. New words take a new one. */
  readonly id: string;
  readonly allowed_decisions: readonly Turn[];
  /** Left out, it matches any. */
  readonly allowed_triggers?: readonly DecisionTrigger[];
  readonly text: Readonly<Record<Language, string>>;
}

const template = (
  id: string,
  decision: Turn,
  triggers: readonly DecisionTrigger[] | undefined,
  en: string,
  zh: string,
): Template => ({
  id,
  allowed_decisions: [decision],
  allowed_triggers: triggers,
  text: { en, zh },
});

const besides = (...taken: DecisionTrigger[]): DecisionTrigger[] =>
  TRIGGERS.filter((trigger) => !taken.includes(trigger));

// prettier-ignore
export const TEMPLATES: readonly Template[] = [
  template("queued.v1", "queue", undefined, "The task was queued.", "任务已加入队列。"),
  template("completed.v1", "complete", undefined, "The task completed.", "任务已完成。"),
  template("resumed.v1", "resume", ["USER"], "You let the task go on.", "你让任务继续执行。"),
  template("retry-rate.v1", "retry", ["RATE_LIMITED"],
    "The service asked for a slower pace, so the task waited to try again.", "服务要求放慢速度，任务等待后重试。"),
  template("retry-fault.v1", "retry", ["SERVICE_FAULT"],
    "The service failed or did not answer, so the task waited to try again.", "服务出错或没有响应，任务等待后重试。"),
  template("hold-review.v1", "hold", ["REVIEW_NEEDED"],
    "The task stopped before writing, for your review.", "任务在写入前停下，等待你审阅。"),
  template("hold-overlap.v1", "hold", ["OVERLAP", "WRITE_INTERRUPTED"],
    "The task's change overlapped yours, so it stopped for you to choose.", "任务的改动与你的改动重叠，因此停下等你选择。"),
  template("degraded.v1", "degrade", ["BUDGET_NEAR", "BUDGET_EXCEEDED"],
    "A cap was near, so the task moved to degraded mode, which uses your cheaper provider.", "预算接近上限，任务转入降级模式，改用你指定的较便宜的服务商。"),
  template("minimal.v1", "minimize", ["BUDGET_NEAR", "BUDGET_EXCEEDED"],
    "A cap was almost spent, so the task moved to minimal mode, without optional steps.", "预算即将用尽，任务转入最简模式，跳过可选步骤。"),
  template("restored.v1", "restore", ["BUDGET_FREED"],
    "The budget had room again, so the task returned to normal mode.", "预算重新有了余量，任务恢复正常模式。"),
  template("pause-budget.v1", "pause", ["BUDGET_EXCEEDED"],
    "The next call could have passed a cap, so the task paused without making it.", "下一次调用可能超出预算上限，任务未发出调用即暂停。"),
  template("pause-credit.v1", "pause", ["CREDIT_EXHAUSTED"],
    "The provider's credit ran out, so the task paused.", "服务商的额度已用尽，任务暂停。"),
  template("pause-user.v1", "pause", ["USER"], "You paused the task.", "你暂停了任务。"),
  template("pause-closed.v1", "pause", ["INTERRUPTED"],
    "The program closed while the task ran, so it paused.", "任务运行期间程序关闭，任务暂停。"),
  template("pause-problem.v1", "pause", besides("BUDGET_EXCEEDED", "CREDIT_EXHAUSTED", "USER", "INTERRUPTED"),
    "A problem stopped the queue, so the task paused.", "队列因故障停止，任务暂停。"),
  template("cancelled.v1", "fail", ["USER"], "You cancelled the task.", "你取消了任务。"),
  template("fail-service.v1", "fail", ["RATE_LIMITED", "SERVICE_FAULT"],
    "The service still did not answer after the last retry, so the task failed.", "最后一次重试后服务仍无法应答，任务失败。"),
  template("fail-reply.v1", "fail", ["UNUSABLE_REPLY"],
    "The model gave no usable reply, so the task failed.", "模型没有给出可用的回复，任务失败。"),
  template("fail-write.v1", "fail", ["WRITE_INTERRUPTED"],
    "The task's writing was cut short and could not all be taken back, so it failed.", "任务的写入中断且未能全部撤回，任务失败。"),
  template("fail-problem.v1", "fail", besides("USER", "RATE_LIMITED", "SERVICE_FAULT", "UNUSABLE_REPLY", "WRITE_INTERRUPTED"),
    "The task met a problem that a retry would not solve, so it failed.", "任务遇到重试也无法解决的问题，因此失败。"),
];

export const templatesFor = (decision: Turn, trigger: DecisionTrigger): Template[] =>
  TEMPLATES.filter(
    ({ allowed_decisions, allowed_triggers }) =>
      allowed_decisions.includes(decision) && (allowed_triggers?.includes(trigger) ?? true),
  );

/** Throws unless exactly one template fits: a wrong story is worse than none. */
export function templateFor(decision: Turn, trigger: DecisionTrigger): Template {
  const [found, ...others] = templatesFor(decision, trigger);
  if (found && others.length === 0) return found;
  throw new Error(`No single narrative template for ${decision} on ${trigger}`);
}

function templateOf({ type, payload }: Placed): Template[] {
  if (type === "governance_decision") return [templateFor(payload.decision, payload.trigger)];
  if (type === "task_queued") return [templateFor("queue", "USER")];
  const isCompletion = type === "task_finished" && payload.status === "Completed";
  return isCompletion ? [templateFor("complete", "USER")] : [];
}

export type Narrative = Sealed<
  "narrative",
  { narrative_id: string; text: string; language: Language }
>;

/** The most salient turn, then the last. A group has completed only if each of its tasks has. */
export function narrativeOf(trace: Trace, language: Language): Narrative {
  const events = inOrder(trace);
  const [lead] = ranked(events).flatMap(templateOf);
  const turns = events.flatMap((event) =>
    templateOf(event).map((told) => [event.taskId, told] as const),
  );
  const endings = [...new Map(turns).values()];
  const last =
    endings.find(({ allowed_decisions }) => !allowed_decisions.includes("complete")) ?? endings[0];
  if (!lead || !last) throw new Error(`The trace of ${trace.id} has nothing to narrate`);
  const sentences = [...new Set([lead, last])].map(({ text }) => inLanguage(text, language));
  const text = sentences.join(inLanguage({ en: " ", zh: "" }, language));
  return seal("narrative", { narrative_id: lead.id, text, language });
}

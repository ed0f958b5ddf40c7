import type { Placed } from "./trace-view";

/** What happened at an event, without its figures, so that the paths of two tasks can be compared. */
export function stepOf({ type, payload }: Placed): string | null {
  switch (type) {
    case "task_queued":
      return `queued:${payload.taskType}`;
    case "agent_report":
      return `call:${payload.modelName}:${payload.outcome}`;
    case "plan_switch":
      return `switch:${payload.setting}:${payload.to}`;
    case "governance_decision":
      return `decision:${payload.decision}`;
    case "proposal_checked":
      return `check:${payload.verdict}`;
    case "workflow_step":
      return `step:${payload.node}`;
    case "tool_call":
      return `tool:${payload.tool}:${payload.outcome}`;
    case "workflow_stopped":
      return `stopped:${payload.outcome}`;
    case "forge_step":
      return `forge:${payload.step}`;
    case "task_finished":
      return `finished:${payload.status}`;
    case "changes_applied":
    case "lessons_applied":
    case "check_overruled":
    case "warnings_accepted":
      return type;
    case "task_started":
    case "cost_predicted":
    case "reply_reused":
      return null;
  }
}

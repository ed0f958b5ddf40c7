import type { Job } from "../queue/job";

/** Designs workflows. */
export class Forge {
  design(requirement: string): Promise<Job> {
    const request = { taskType: "Forge", label: requirement, targetId: "forge" };
    return Promise.resolve({ requests: [{ ...request, payload: { requirement } }] });
  }
}

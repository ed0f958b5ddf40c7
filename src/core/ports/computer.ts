import type { Device } from "./host";
import { isRecord } from "./json";

interface Process {
  readonly pid: number;
  kill(processId: number, signal: 0): unknown;
}

/** A computer as both hosts describe it, so that each recognises the other's locks. */
export const computer = (hostName: string, process: Process): Device => ({
  // The domain changes with the network.
  name: hostName.replace(/\..*/, "").toLowerCase(),
  processId: process.pid,
  hasEnded(processId) {
    try {
      process.kill(processId, 0); // Signal 0 only asks whether the process exists.
      return false;
    } catch (error) {
      return isRecord(error) && error.code === "ESRCH";
    }
  },
});

import { Forge } from "../forge/forge";
import type { TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import type { FactParts } from "../verification/facts/parts";
import type { Core } from "./core";
import type { DuplicateWiring } from "./duplicate-wiring";

export interface ForgeWiring {
  readonly feature: Forge;
  readonly handlers: readonly TaskHandler[];
  readonly request: (requirement: string) => TaskRequest;
  readonly noteChanged: (path: string) => void;
}

export function wireForge(
  _core: Core,
  _duplicates: DuplicateWiring,
  _facts: FactParts,
): ForgeWiring {
  return {
    feature: new Forge(),
    handlers: [],
    request: () => ({ taskType: "Forge", label: "", targetId: "", payload: null }),
    noteChanged: () => undefined,
  };
}

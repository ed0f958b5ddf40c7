import type { TaskHandler } from "../queue/task-handler";
import type { Core } from "./core";
import type { DuplicateWiring } from "./duplicate-wiring";
import type { PromptContext } from "./model-asker";

export interface LessonWiring {
  readonly feature: object;
  readonly handlers: readonly TaskHandler[];
  readonly promptContext: PromptContext;
  /** Called once the queue exists. Touches no file. */
  readonly connect: () => void;
  readonly noteChanged: (path: string) => void;
  readonly stop: () => Promise<void>;
}

export function wireLessons(_core: Core, _duplicates: DuplicateWiring): LessonWiring {
  return {
    feature: {},
    handlers: [],
    promptContext: () => Promise.resolve(null),
    connect: () => undefined,
    noteChanged: () => undefined,
    stop: () => Promise.resolve(),
  };
}

import type * as z from "zod";
import type { Prompt } from "../models/prompt";
import type { Translated } from "../ports/language";
import type { ProblemWording } from "../ports/problem";
import type { TaskHandler } from "../queue/task-handler";
import type { RecordCollection } from "../storage/record-store";
import type { Hooks } from "./hooks";
import type { Razor } from "./razor";

/** A feature's words that the core looks up by key. */
export interface EngineWords {
  readonly problems?: Partial<ProblemWording>;
  /** What to type at a terminal, after a problem's own remedy. */
  readonly hints?: Partial<ProblemWording>;
  /** By a task's type, or its action. */
  readonly tasks?: Readonly<Record<string, string>>;
  readonly prompts?: Readonly<Record<string, string>>;
}

/** What a feature adds to the engine. `Feature` adds its commands and screens to this. */
export interface Extension {
  readonly words: Translated<EngineWords & object>;
  /** Its keys of `data.json`. */
  readonly settings?: z.ZodRawShape;
  readonly prompts?: Readonly<Record<string, Prompt>>;
  /** Collections of records that it keeps elsewhere than in a file of their own. */
  readonly records?: Readonly<Record<string, (razor: Razor) => RecordCollection>>;
  readonly tasks?: readonly ((razor: Razor) => TaskHandler)[];
  readonly hooks?: (razor: Razor) => Partial<Hooks>;
}

import type { Translated } from "../core/ports/language";
import type { ProblemCode } from "../core/ports/problem";
import type { CoreProblemCode } from "../core/words/vocabulary";
import { commandTable, type TableCommand } from "../workbench/command-table";
import type { Feature } from "../workbench/feature";
import * as features from "./features";

export const FEATURES: readonly Feature[] = Object.values<Feature>(features).sort(
  (a, b) => a.order - b.order,
);

/** The one table that the palette, the menus, both command lines and the API are drawn from. */
export const COMMANDS: readonly TableCommand[] = commandTable(FEATURES);

type ProblemsOf<One> =
  One extends Readonly<{ words: Translated<{ problems: infer Wording }> }> ? keyof Wording : never;

type NoneOf<Codes extends never> = Codes;

/** Fails the build, with its code, for a problem that nobody words. */
export type Unworded = NoneOf<
  Exclude<ProblemCode, CoreProblemCode | ProblemsOf<(typeof features)[keyof typeof features]>>
>;

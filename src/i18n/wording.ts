import type { Problem, ProblemCode } from "../core/ports/problem";

/** For each problem: its cause, then its remedy, in words that suit both hosts. */
export type ProblemWording<Codes extends ProblemCode = ProblemCode> = {
  readonly [Code in Codes]: (problem: Problem<Code>) => string;
};

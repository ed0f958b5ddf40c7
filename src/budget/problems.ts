import type { CapScope, CapUnit } from "./caps";

declare module "../ports/problem" {
  interface ProblemKinds {
    /** The call was not made. `needed` is its worst case. */
    "budget-exceeded": {
      scope: CapScope;
      unit: CapUnit;
      limit: number;
      spent: number;
      needed: number;
    };
    /** A cap in dollars cannot be kept without a price. */
    "price-unknown": { model: string };
  }
}

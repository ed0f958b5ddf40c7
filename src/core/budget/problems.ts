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
    /** A cap is set, and the device cannot keep its own count against it. */
    "count-not-kept": { detail: string };
    /** A cap in dollars cannot be kept without a price. */
    "price-unknown": { model: string };
  }
}

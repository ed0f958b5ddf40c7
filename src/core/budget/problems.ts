import type { OpenCost } from "../models/open-costs";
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
    /** The model has billed `billed` tokens for a call, past its limits, and nothing else bounds it. */
    "limit-ignored": { provider: string; model: string; billed: number; isChat: boolean };
    /** The vendor bills as many searches as it likes, so a cap in dollars cannot be kept. */
    "search-unbounded": { model: string };
    /** By its vendor's documents, no field of a request limits this part of the model's bill. */
    "cost-unbounded": { provider: string; model: string; cause: OpenCost };
    /** A cap in dollars cannot be kept without a price. */
    "price-unknown": { model: string };
  }
}

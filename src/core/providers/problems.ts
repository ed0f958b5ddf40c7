import type { NoFacts } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    "no-provider": NoFacts;
    "provider-not-found": { provider: string };
    /** `server` is empty for the built-in model. */
    "queued-for-another": { server: string; provider: string };
    "missing-capability": { provider: string; capability: string };
    "embedding-cap": { dailyTokens: number };
    "embeddings-withheld": NoFacts;
    "embeddings-unconfirmed": { provider: string };
    /** `detail` is a `SettingRule`, or else the validator's own words. */
    "invalid-setting": { key: string; detail: string };
  }
}

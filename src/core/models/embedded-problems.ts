/** Why a model on the hub cannot run here. */
export type UnsupportedReason = "no-weights" | "architecture" | "tokenizer" | "not-chat" | "split";

declare module "../ports/problem" {
  interface ProblemKinds {
    "embedded-platform": { platform: string };
    "embedded-install": { detail: string };
    /** Neither a GGUF file on this computer nor the form of a name on the hub. */
    "embedded-model-name": { model: string };
    /** The hub answers alike for a missing model and a private one. */
    "embedded-model-unavailable": { model: string };
    "embedded-model-unsupported": { model: string; reason: UnsupportedReason };
    "embedded-download": { model: string; detail: string };
    "embedded-checksum": { file: string };
    "embedded-cache": { folder: string; detail: string };
    "embedded-load": { path: string; detail: string };
    "embedded-context": { promptTokens: number; contextTokens: number };
  }
}

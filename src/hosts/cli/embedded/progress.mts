/** What the built-in model is doing, in the order in which the stages come. */
export type EmbeddedProgress = Readonly<
  | { stage: "installing" }
  | { stage: "downloading"; bytes: number; totalBytes: number }
  | { stage: "converting"; bytes: number; totalBytes: number }
  | { stage: "loading" }
  | { stage: "reading"; tokens: number; totalTokens: number }
  | { stage: "writing"; tokens: number }
>;

export type OnProgress = (progress: EmbeddedProgress) => void;

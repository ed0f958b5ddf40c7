/** Past one of these the product refuses at once and names the limit. */
export const LIMITS = {
  typedCharacters: 10_000,
  noteBytes: 5_000_000,
  pdfBytes: 100_000_000,
  pdfPages: 2_000,
  replyBytes: 8_000_000,
  replyNesting: 64,
  queuedTasks: 10_000,
} as const;

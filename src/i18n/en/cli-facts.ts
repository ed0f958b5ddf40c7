export const cliFacts = {
  help: "check a note's claims against evidence, and record the verdicts in it",
  evidenceHelp: "vault:FOLDER, wikipedia[:URL], searxng:URL or provider (default: as configured)",
  selectionHelp: "check only the sentences that this text of the note touches",
  badEvidence: "Give vault:FOLDER, wikipedia, wikipedia:URL, searxng:URL or provider.",
  chooseEvidence:
    "Name one with --evidence vault:FOLDER, wikipedia, searxng:URL or provider, or set evidence.source with the config command.",
  acceptTerms: "Use it for this check?",
  revise: (path: string) => `To correct a refuted claim: cognitive-razor revise "${path}" "…"`,
  certify: (path: string) =>
    `The note is a Draft again. To certify it: cognitive-razor promote "${path}"`,
};

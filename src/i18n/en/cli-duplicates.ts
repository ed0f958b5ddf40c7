import { counted } from "../../core/words/format";

export const cliDuplicates = {
  help: {
    embeddingUrl: "use this server's embeddings for this run",
    embeddingModel: "its embedding model",
    duplicates: "find duplicates; given notes, show them side by side",
    threshold: "the score from which pairs are likely, and locked",
    similar: "list the notes most like one",
    merge: "merge notes into the first, after a review",
    keep: "keep the first note, archive the others and redirect their links",
    distinct: "rule that notes are not duplicates",
    folders: "the two names are folders: no note of one duplicates a note of the other",
    all: "every open cluster",
    list: "list the rulings",
    forget: "take the ruling back",
    embeddings: "choose how notes are compared by meaning",
    embeddingsShow: "show the choice",
    embeddingsDownload: "download the built-in model, which needs no key and sends nothing",
    embeddingsRemove: "delete the built-in model",
    embeddingsUse: "send notes to a saved provider's embedding model, now and as they change",
    embeddingsOff: "stop using the provider",
    dailyTokens: "the most tokens to send in a day",
  },
  threshold: (least: number) => `Give a number from ${least} to 1.`,
  distinctWhat: "Name two or more notes, or two folders with --folders, or give --all or --list.",
  needsEmbeddingUrl: "Give the embedding server's address with --embedding-url.",
  goOn: "Go on?",
  likely: "Likely",
  possible: "Possible",
  summary: (notes: number, clusters: number, pairs: number) =>
    `${counted(notes, "note")} scanned: ${counted(clusters, "locked cluster")}, ${counted(pairs, "possible pair")}.`,
  howToResolve: "Resolve with: cognitive-razor merge KEEP OTHER, keep KEEP OTHER, or distinct A B",
  seeCluster: (path: string) => `To see them: cognitive-razor duplicates "${path}"`,
  nowLocked: (paths: readonly string[]) =>
    `Likely duplicates, locked until you resolve them: ${paths.join(", ")}`,
  backlinks: (count: number) => counted(count, "backlink"),
  survivor: "suggested to keep",
  noneSimilar: "No note is like it.",
  noEmbeddings: (size: string) =>
    `Notes are compared by names and words. To add meaning: cognitive-razor embeddings download (${size})`,
  builtInEmbeddings: "Notes are compared by names, words and the built-in model.",
  providerEmbeddings: (provider: string, tokens: number) =>
    `Notes are compared by names, words and the embeddings of ${provider}, up to ${counted(tokens, "token")} a day.`,
  clusters: "Locked duplicates",
};

import * as z from "zod";
import type { Report } from "../../core/commands/command";
import { wholeNumber } from "../../core/commands/fields";
import { agreesToEmbed } from "../../core/commands/run-embeddings";
import type { Session } from "../../core/commands/session";
import { DEFAULT_DAILY_TOKENS } from "../../core/engine/embeddings";
import { megabytes } from "../../core/words/format";
import { commandsWith } from "../../workbench/command-table";
import { providerWords } from "./words";

const MOST_DAILY_TOKENS = 1_000_000_000;

const command = commandsWith(providerWords);

export const embeddingCommands = [
  command("embeddings", { defaultsTo: "show", hasNoPreview: true }),
  command("embeddings show", { run: (_, session) => showEmbeddings(session) }),
  command("embeddings download", {
    async run(_, session) {
      const { razor, terminal, words } = session;
      const { downloading } = providerWords(words);
      await razor.embeddings.download({
        signal: new AbortController().signal,
        onProgress: (bytes, total) => terminal.showProgress(downloading, bytes / total),
      });
      return showEmbeddings(session);
    },
  }),
  command("embeddings remove", {
    run: (_, session) =>
      session.razor.embeddings.removeDownload().then(() => showEmbeddings(session)),
  }),
  command("embeddings use", {
    input: {
      provider: z.string(),
      model: z.string().default(""),
      dailyTokens: wholeNumber(MOST_DAILY_TOKENS).default(DEFAULT_DAILY_TOKENS),
    },
    args: ["provider", "model"],
    async run({ provider, model: modelName, dailyTokens }, session) {
      const { providers, embeddings } = session.razor;
      const model = { profile: providers.get(provider), modelName };
      if (await agreesToEmbed(session, model)) await embeddings.switchOn(model, dailyTokens);
      return showEmbeddings(session);
    },
  }),
  command("embeddings off", {
    run: (_, session) => session.razor.embeddings.switchOff().then(() => showEmbeddings(session)),
  }),
];

async function showEmbeddings({ razor: { embeddings }, words }: Session): Promise<Report> {
  const { choice, downloadBytes } = embeddings;
  const isDownloaded = await embeddings.isDownloaded();
  const say = providerWords(words);
  const builtIn = isDownloaded ? say.builtInEmbeddings : say.noEmbeddings(megabytes(downloadBytes));
  return {
    json: { provider: choice, isDownloaded, downloadBytes },
    lines: [choice ? say.providerEmbeddings(choice.providerId, choice.dailyTokens) : builtIn],
  };
}

import { DEFAULT_DAILY_TOKENS } from "../../../core/providers/embeddings";
import { megabytes } from "../../../core/words/format";
import type { CommandTools, Report } from "../../../core/commands/command";
import { wholeNumber } from "../options";
import { agreesToEmbed } from "../scanning";
import type { Session } from "../session";

export function addEmbeddingCommands({ program, words, action }: CommandTools): void {
  const { help } = words.duplicates;
  const embeddings = program.command("embeddings").description(help.embeddings);
  const define = embeddings.command.bind(embeddings);
  /** An action that changes where embeddings come from, and then shows that. */
  const change = <Arguments extends unknown[]>(
    work: (session: Session, ...given: Arguments) => Promise<void>,
  ): ((...given: Arguments) => Promise<void>) =>
    action(async (session, ...given: Arguments) => {
      await work(session, ...given);
      return show(session);
    });

  define("show", { isDefault: true }).description(help.embeddingsShow).action(action(show));
  define("download").description(help.embeddingsDownload).action(change(download));
  define("remove")
    .description(help.embeddingsRemove)
    .action(change(({ razor }) => razor.embeddings.removeDownload()));
  define("use <provider> [model]")
    .description(help.embeddingsUse)
    .option(
      "--daily-tokens <n>",
      help.dailyTokens,
      wholeNumber(words, 1_000_000_000),
      DEFAULT_DAILY_TOKENS,
    )
    .action(change(use));
  define("off")
    .description(help.embeddingsOff)
    .action(change(({ razor }) => razor.embeddings.switchOff()));
}

async function show({ razor: { embeddings }, words }: Session): Promise<Report> {
  const { choice, downloadBytes } = embeddings;
  const isDownloaded = await embeddings.isDownloaded();
  const said = words.duplicates;
  const builtIn = isDownloaded
    ? said.builtInEmbeddings
    : said.noEmbeddings(megabytes(downloadBytes));
  return {
    json: { provider: choice, isDownloaded, downloadBytes },
    lines: [choice ? said.providerEmbeddings(choice.providerId, choice.dailyTokens) : builtIn],
  };
}

const download = ({ razor, terminal, words }: Session): Promise<void> =>
  razor.embeddings.download({
    signal: new AbortController().signal,
    onProgress: (bytes, total) => terminal.showProgress(words.progress.downloading, bytes / total),
  });

async function use(
  session: Session,
  providerId: string,
  modelName: string | undefined,
  { dailyTokens }: { dailyTokens: number },
): Promise<void> {
  const { providers, embeddings } = session.razor;
  const model = { profile: providers.get(providerId), modelName: modelName ?? "" };
  if (await agreesToEmbed(session, model)) await embeddings.switchOn(model, dailyTokens);
}

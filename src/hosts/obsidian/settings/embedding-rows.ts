import { ButtonComponent } from "obsidian";
import { megabytes, percent } from "../../../core/words/format";
import { areaBelow, StatusLine } from "./elements";
import { EmbeddingModal } from "./embedding-modal";
import type { ModelDownload } from "./model-download";
import type { Group, Row, SettingsPage } from "./rows";

/** One button downloads, cancels and removes, so that the focus stays on it throughout. */
function builtInRow(
  { razor: { embeddings }, words, text }: SettingsPage,
  download: ModelDownload,
): Row {
  return {
    ...text.builtIn,
    draw(setting) {
      const button = new ButtonComponent(setting.controlEl);
      const status = new StatusLine(areaBelow(setting));
      let isDownloaded = false;
      button.onClick(async () => {
        if (download.share !== null) download.cancel();
        else await (isDownloaded ? download.remove() : download.start());
      });

      const show = (): void => {
        const { share, problem } = download;
        const idle = isDownloaded
          ? text.remove
          : text.download(megabytes(embeddings.downloadBytes));
        button.setButtonText(share === null ? idle : text.cancel);
        if (share !== null) status.show("busy", text.downloading(percent(share)));
        else if (problem) status.show("error", words.problem(problem));
        else if (!isDownloaded) status.clear();
        else if (embeddings.choice) status.show("info", text.downloadedUnused);
        else status.show("success", text.downloaded);
      };
      const refresh = (): void => {
        show();
        void embeddings.isDownloaded().then((exists) => {
          isDownloaded = exists;
          show();
        });
      };
      download.onChange = refresh;
      const close = (): void => {
        if (download.onChange === refresh) download.onChange = null;
      };
      return { refresh, close };
    },
  };
}

function providerRow(panel: SettingsPage): Row {
  const { razor, text } = panel;
  return {
    ...text.embeddings,
    draw(setting) {
      const button = new ButtonComponent(setting.controlEl);
      button.onClick(() => new EmbeddingModal(panel).open());
      const status = new StatusLine(areaBelow(setting));
      const refresh = (): void => {
        const { choice } = razor.embeddings;
        button.setButtonText(choice ? text.change : text.setUp);
        if (choice) status.show("info", text.embeddingsOn(choice.providerId, choice.dailyTokens));
        else status.clear();
      };
      return { refresh };
    },
  };
}

export const embeddingGroup = (panel: SettingsPage, download: ModelDownload): Group => ({
  heading: panel.text.headings.embeddings,
  rows: [builtInRow(panel, download), providerRow(panel)],
});

import { FuzzySuggestModal, type App, type TFile } from "obsidian";

export class NotePicker extends FuzzySuggestModal<TFile> {
  constructor(
    app: App,
    private readonly answer: (path: string | null) => void,
  ) {
    super(app);
  }

  getItems(): TFile[] {
    return this.app.vault.getMarkdownFiles();
  }

  getItemText(file: TFile): string {
    return file.path.replace(/\.md$/, "");
  }

  onChooseItem(file: TFile): void {
    this.answer(file.path);
  }

  /** The app closes the picker before it reports the choice, so "none" has to come last. */
  override onClose(): void {
    window.setTimeout(() => this.answer(null));
  }
}

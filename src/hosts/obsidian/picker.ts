import { FuzzySuggestModal, type App } from "obsidian";
import type { Choice } from "../../workbench/workbench";

/** Null when the user backs out. */
export const pick = <Item>(app: App, choice: Choice<Item>): Promise<Item | null> =>
  new Promise((resolve) => new Picker(app, choice, resolve).open());

class Picker<Item> extends FuzzySuggestModal<Item> {
  constructor(
    app: App,
    private readonly choice: Choice<Item>,
    private readonly answer: (item: Item | null) => void,
  ) {
    super(app);
    this.setPlaceholder(choice.prompt);
  }

  getItems(): Item[] {
    return this.choice.items;
  }

  getItemText(item: Item): string {
    return this.choice.textOf(item);
  }

  onChooseItem(item: Item): void {
    this.answer(item);
  }

  /** The app closes the picker before it reports the choice, so "none" has to come last. */
  override onClose(): void {
    window.setTimeout(() => this.answer(null));
  }
}

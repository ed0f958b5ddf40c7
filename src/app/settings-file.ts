import PQueue from "p-queue";
import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { hashJson } from "../storage/hash";
import { isOurs, parseJson, type Format, type JsonStore } from "../storage/json-store";

/** One file of settings, with defaults for all that it leaves out. */
export class SettingsFile<T extends object> {
  private value: T;
  private readonly updates = new PQueue({ concurrency: 1 });

  constructor(
    private readonly store: JsonStore,
    private readonly path: string,
    private readonly format: Format<T>,
    private readonly onChange: () => void,
  ) {
    this.value = this.defaults();
  }

  get current(): T {
    return this.value;
  }

  defaults(): T {
    return this.format.schema.parse({});
  }

  load(): Promise<void> {
    return this.updates.add(async () => this.adopt((await this.read()).settings));
  }

  /** Applies `edit` to what the file holds now, so that another process's change is not lost. */
  update(edit: (settings: T) => unknown): Promise<void> {
    return this.updates.add(async () => {
      const { settings, foreignText } = await this.read();
      const { data, error } = this.format.schema.safeParse(edit(settings));
      if (error) {
        const [issue] = error.issues;
        const [key, detail] = [issue?.path.join(".") ?? "", issue?.message ?? ""];
        throw new ProblemError({ code: "invalid-setting", key, detail });
      }
      if (foreignText !== null) {
        const copy = `data/earlier-settings-${hashJson(foreignText).slice(0, 8)}.json`;
        await this.store.files.write(copy, foreignText);
      }
      await this.store.write(this.path, this.format, data);
      this.adopt(data);
    });
  }

  /** An unrelated plugin has used our id. Its settings are JSON without our mark, and are not damage. */
  private async read(): Promise<{ settings: T; foreignText: string | null }> {
    const text = await this.store.files.read(this.path);
    const stored = parseJson(text ?? "");
    if (isRecord(stored) && !isOurs(stored)) {
      return { settings: this.defaults(), foreignText: text };
    }
    const settings = await this.store.read(this.path, this.format);
    return { settings: settings ?? this.defaults(), foreignText: null };
  }

  private adopt(settings: T): void {
    this.value = settings;
    this.onChange();
  }
}

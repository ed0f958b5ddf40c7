import { debounce, Notice, type Plugin } from "obsidian";
import { coalesce } from "../../core/storage/coalesce";
import type { Damage } from "../../core/storage/repairable";
import { startRepair } from "../../workbench/sidebar/repair-panel";
import type { Workbench } from "../../workbench/workbench";

const GATHER_MS = 500;

/** Keeps a notice up for each file that stops all calls. Returns the function that looks again. */
export function announceDamage(plugin: Plugin, workbench: Workbench): () => Promise<void> {
  const { razor, words } = workbench;
  const say = words.budget.repair;
  const shown = new Map<string, Notice>();
  let isOn = true;

  const noticeOf = (damage: Damage): Notice => {
    const content = createFragment((fragment) => {
      fragment.createDiv({ text: `${words.problem(damage.problem)} ${say.restoring(damage)}` });
      for (const remedy of ["restore", "reset"] as const) {
        const button = fragment.createEl("button", {
          cls: "razor-notice-action",
          text: say[remedy],
        });
        button.disabled = remedy === "restore" && !damage.canRestore;
        button.onclick = () => startRepair(workbench, damage, remedy);
      }
    });
    return new Notice(content, 0);
  };
  const show = (all: readonly Damage[]): void => {
    const wanted = new Map(all.map((damage) => [JSON.stringify(damage), damage]));
    for (const [key, notice] of shown) if (!wanted.has(key) && shown.delete(key)) notice.hide();
    for (const [key, damage] of wanted)
      if (isOn && !shown.has(key)) shown.set(key, noticeOf(damage));
  };
  // What keeps the files from being read at all is told by whatever needs them.
  const look = coalesce(() => razor.repairs.list().then(show, () => undefined));
  const lookSoon = debounce(() => void look(), GATHER_MS, true);
  const unsubscribe = razor.subscribe((change) => {
    if (change === "settings" || change === "spending" || change === "queue") lookSoon();
  });
  plugin.register(() => {
    isOn = false;
    unsubscribe();
    lookSoon.cancel();
    show([]);
  });
  return look;
}

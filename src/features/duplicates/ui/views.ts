import { listOf } from "../../../core/words/format";
import type { Views } from "../../../workbench/feature";
import { AutoScan } from "../auto-scan";
import { openClusters } from "../cluster-store";
import { duplicateWords } from "../words";
import { openClusterOf } from "./compare-dialog";
import { openHeldDuplicate } from "./held-dialog";

export const duplicateViews: Partial<Views> = {
  // A phone indexes only on request.
  start: ({ razor, shell }) => (shell.isMobile ? [] : [razor.get(AutoScan).start()]),

  openDuplicate: openHeldDuplicate,

  fixFor: ({ shell, words }, { code }) =>
    code === "dedup-locked"
      ? { label: duplicateWords(words).seeDuplicates, run: () => shell.revealSidebar("duplicates") }
      : null,

  async concerns(workbench) {
    const { concern: title, actions } = duplicateWords(workbench.words);
    const label = actions["resolve-duplicate"].short;
    const clusters = await openClusters(workbench.razor);
    const items = clusters.map(({ members: [path = "", ...others] }) => ({
      path,
      detail: listOf(others),
      fix: { label, run: () => openClusterOf(workbench, path) },
    }));
    return [{ title, items }];
  },
};

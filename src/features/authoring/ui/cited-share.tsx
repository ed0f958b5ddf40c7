import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { NoteStatus } from "../../../core/engine/note-status";
import { citedShareOf } from "../../../core/notes/cited-share";
import { Icon } from "../../../workbench/controls";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { authoringWords } from "../words";

/** Says on a concept's badge how much of it is cited. */
export const citedShare = ({ node, hasProse, text }: NoteStatus): VNode | null =>
  node && hasProse ? <CitedChip text={text} /> : null;

function CitedChip({ text }: Readonly<{ text: string }>): VNode | null {
  const { words } = useWorkbench();
  const { citedHint } = useWords(authoringWords);
  const share = useMemo(() => citedShareOf(text), [text]);
  return share.statements === 0 ? null : (
    <span class="razor-chip" title={citedHint}>
      <Icon name="quote" />
      {words.cited(share)}
    </span>
  );
}

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { editorWords } from "../../../i18n/editor-words";
import { noteNameOf } from "../../../core/notes/names";
import { CreateFlow, focusFlow, type CreateFlowProps } from "./create/create-flow";
import type { Workbench } from "../../../workbench/workbench";

/** The console in a dialog: for quick-create and, given notes to go `above`, for Abstract. */
export function openCreate({ shell, words }: Workbench, start: CreateFlowProps = {}): void {
  const text = editorWords(words);
  shell.openDialog({
    title: start.above ? text.abstractTitle(start.above.map(noteNameOf)) : text.createTitle,
    content: (close) => <FocusedFlow {...start} onDone={close} />,
  });
}

function FocusedFlow(props: CreateFlowProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => focusFlow(element.current), []);
  return (
    <div ref={element}>
      <CreateFlow {...props} />
    </div>
  );
}

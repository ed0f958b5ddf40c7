import { StateEffect, StateField, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  hoverTooltip,
  ViewPlugin,
  type DecorationSet,
  type Tooltip,
} from "@codemirror/view";
import { debounce, editorInfoField } from "obsidian";
import { attempt } from "../../workbench/attempt";
import { viewsOf, type TextMark } from "../../workbench/feature";
import type { Workbench } from "../../workbench/workbench";
import { mount } from "./mount";

/** Marking reads the whole note, so it waits for a pause in the typing. Meanwhile the marks move with their words. */
const PAUSE_MS = 400;

/** Underlines what the features mark in a note's text, and shows each mark's card on hover. */
export function editorMarks(workbench: Workbench): Extension {
  const marksOf = new WeakMap<Decoration, TextMark>();
  const setMarks = StateEffect.define<DecorationSet>();
  const marks = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  async function refresh(view: EditorView): Promise<void> {
    const index = await workbench.razor.catalog.index();
    const { state } = view;
    const path = state.field(editorInfoField, false)?.file?.path;
    const old = state.field(marks, false);
    if (path === undefined || !old) return;
    const text = state.doc.toString();
    const found = viewsOf(workbench, "marks").flatMap((find) => find(path, text, index));
    if (found.length === 0 && old.size === 0) return;
    const ranges = found.map((mark) => {
      const attributes = { class: "razor-text-mark", "data-tone": mark.tone };
      const decoration = Decoration.mark({ attributes });
      marksOf.set(decoration, mark);
      return decoration.range(mark.start, mark.end);
    });
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  const refresher = ViewPlugin.define((view) => {
    const refreshSoon = debounce(() => attempt(workbench, () => refresh(view)), PAUSE_MS, true);
    refreshSoon();
    return {
      update({ docChanged }) {
        if (docChanged) refreshSoon();
      },
      destroy: () => void refreshSoon.cancel(),
    };
  });

  function cardAt({ state }: EditorView, offset: number): Tooltip | null {
    const { value, from, to } = state.field(marks).iter(offset);
    if (!value || from > offset) return null;
    return {
      pos: from,
      end: to,
      create() {
        const dom = createDiv("razor-mark-card");
        return { dom, destroy: mount(workbench, dom, marksOf.get(value)?.card) };
      },
    };
  }

  return [marks, refresher, hoverTooltip(cardAt, { hideOnChange: true })];
}

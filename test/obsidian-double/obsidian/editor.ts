import { StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { FRONTMATTER } from "./metadata-cache";

const constantField = () => StateField.define({ create: () => null, update: (value) => value });
export const editorInfoField = constantField();
export const editorLivePreviewField = constantField();

/** Sizes headings and dims properties. Live Preview hides no markup here. */
export const lineStyles = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const bodyStart = FRONTMATTER.exec(doc.toString())?.[0].length ?? 0;
  const styles = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const level = /^(#+) /.exec(text)?.[1].length;
    const name = from < bodyStart ? "cm-hmd-frontmatter" : level && `HyperMD-header-${level}`;
    if (name) styles.push(Decoration.line({ class: name }).range(from));
  }
  return Decoration.set(styles);
});

export class Editor {
  constructor(public cm) {}

  getValue = () => this.cm.state.doc.toString();
  setValue = (text) =>
    this.cm.dispatch({ changes: { from: 0, to: this.cm.state.doc.length, insert: text } });
  getLine = (line) => this.cm.state.doc.line(line + 1).text;
  lineCount = () => this.cm.state.doc.lines;
  lastLine = () => this.lineCount() - 1;
  getRange = (from, to) => this.cm.state.sliceDoc(this.posToOffset(from), this.posToOffset(to));
  getCursor = (end = "head") => this.offsetToPos(this.cm.state.selection.main[end]);
  getSelection = () => this.getRange(this.getCursor("from"), this.getCursor("to"));
  somethingSelected = () => this.getSelection() !== "";
  setCursor = (line, ch = 0) => this.setSelection(typeof line === "number" ? { line, ch } : line);
  replaceSelection = (text) => this.cm.dispatch(this.cm.state.replaceSelection(text));
  focus = () => this.cm.focus();
  hasFocus = () => this.cm.hasFocus;
  posToOffset = ({ line, ch }) => this.cm.state.doc.line(line + 1).from + ch;
  offsetToPos(offset) {
    const { number, from } = this.cm.state.doc.lineAt(offset);
    return { line: number - 1, ch: offset - from };
  }
  setSelection(anchor, head = anchor) {
    this.cm.dispatch({
      selection: { anchor: this.posToOffset(anchor), head: this.posToOffset(head) },
    });
  }
  listSelections = () =>
    this.cm.state.selection.ranges.map(({ anchor, head }) => ({
      anchor: this.offsetToPos(anchor),
      head: this.offsetToPos(head),
    }));
  setSelections = ([{ anchor, head }]) => this.setSelection(anchor, head);
  /** Every position is in the text as it was before. */
  transaction({ changes }, origin?) {
    this.cm.dispatch({
      changes: changes.map(({ from, to = from, text }) => ({
        from: this.posToOffset(from),
        to: this.posToOffset(to),
        insert: text,
      })),
      userEvent: origin,
    });
  }
  replaceRange(insert, from, to = from) {
    this.cm.dispatch({
      changes: { from: this.posToOffset(from), to: this.posToOffset(to), insert },
    });
  }
}

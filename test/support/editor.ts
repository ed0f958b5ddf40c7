import { expect } from "vitest";
import type { RunningPlugin } from "./plugin";
import { nodeText } from "./temp-vault";

export const eventually = (read) => expect.poll(read);

/** A Domain in Draft that names three children and lacks most of its sections. */
export const domainText = (properties = {}) =>
  nodeText({ nodeType: "Domain", nodeState: "Draft", ...properties }) +
  [
    "",
    "## Subfields",
    "",
    "- [[Statistical mechanics]]: Derives heat and work from the motion of many particles.",
    "- [[Calorimetry]]: Measures the heat that a process takes or gives.",
    "- [[Heat]]: Energy in transit.",
    "",
  ].join("\n");

/** Runs a command by keyboard, once the palette has it. */
export async function fromPalette(host: RunningPlugin, id: string, typed: string) {
  await eventually(host.commands).toContain(id);
  await host.page.keyboard.press("Control+p");
  await host.page.keyboard.insertText(typed);
  await host.page.locator(".suggestion-item.is-selected", { hasText: typed }).waitFor();
  await host.page.keyboard.press("Enter");
}

/** Selects the first place in the open editor that holds `text`, or with `collapsed` goes into it. */
export const select = ({ page }: RunningPlugin, text: string, collapsed = false) =>
  page.evaluate(
    ([wanted, isCursor]) => {
      const { editor } = window.host.app.workspace.activeEditor;
      const at = editor.getValue().indexOf(wanted);
      const end = editor.offsetToPos(at + wanted.length);
      editor.setSelection(isCursor ? end : editor.offsetToPos(at), end);
    },
    [text, collapsed],
  );

import { h, render, type ComponentChild } from "preact";
import { WorkbenchContext, type Workbench } from "../../workbench/workbench";

/** Renders components into an element of the app. Returns the function that unmounts them. */
export function mount(
  workbench: Workbench,
  element: HTMLElement,
  content: ComponentChild,
): () => void {
  render(h(WorkbenchContext.Provider, { value: workbench }, content), element);
  return () => render(null, element);
}

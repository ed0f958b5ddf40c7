import { createElement, icons } from "lucide";

export function getIcon(id) {
  const name = id.replace(/^lucide-/, "");
  const shapes = icons[name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())];
  return shapes ? createElement(shapes, { class: `svg-icon lucide-${name}` }) : null;
}

/** The app shows nothing for an unknown icon. Here it is also a page error. */
export function setIcon(parent, id) {
  const icon = getIcon(id);
  if (!icon) console.error(`Unknown icon: ${id}`);
  parent.replaceChildren(icon ?? "");
}

export const setTooltip = (element, text) => element.setAttribute("aria-label", text);

export function iconButton(parent, icon, label, onClick, extraClass = "") {
  const button = parent.createEl("button", `clickable-icon ${extraClass}`);
  setIcon(button, icon);
  setTooltip(button, label);
  button.addEventListener("click", onClick);
  return button;
}

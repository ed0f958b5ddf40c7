import { setIcon } from "./icons";
import { keymap, Scope } from "./keymap";
import { chooseByKeys } from "./modals";

function menuItem(menu) {
  const row = menu.dom.createDiv("menu-item");
  const iconEl = row.createDiv("menu-item-icon");
  const titleEl = row.createDiv("menu-item-title");
  const item = {
    setTitle: (title) => (titleEl.setText(title), item),
    setIcon: (icon) => (icon && setIcon(iconEl, icon), item),
    setChecked: (on) => (row.toggleClass("mod-checked", !!on), item),
    setDisabled: (on) => (row.toggleClass("is-disabled", on), item),
    setIsLabel: (on) => item.setDisabled(on),
    setWarning: (on) => (row.toggleClass("is-warning", on), item),
    setSection: () => item,
    onClick(callback) {
      row.onclick = (event) => row.hasClass("is-disabled") || (menu.hide(), callback(event));
      return item;
    },
  };
  return item;
}

export class Menu {
  dom = createDiv("menu");
  #scope = new Scope();
  #onHide;
  #hideFromOutside = (event) => this.dom.contains(event.target) || this.hide();

  constructor() {
    chooseByKeys(this.#scope, this.dom, "selected");
    this.#scope.register([], "Escape", () => (this.hide(), false));
  }
  addItem(build) {
    build(menuItem(this));
    return this;
  }
  addSeparator() {
    this.dom.createDiv("menu-separator");
    return this;
  }
  onHide(callback) {
    this.#onHide = callback;
  }
  showAtMouseEvent(event) {
    return this.showAtPosition({ x: event.clientX, y: event.clientY });
  }
  showAtPosition({ x, y }) {
    document.body.append(this.dom);
    this.dom.style.left = `${Math.min(x, innerWidth - this.dom.offsetWidth)}px`;
    this.dom.style.top = `${Math.min(y, innerHeight - this.dom.offsetHeight)}px`;
    keymap.pushScope(this.#scope);
    addEventListener("mousedown", this.#hideFromOutside);
    return this;
  }
  hide() {
    removeEventListener("mousedown", this.#hideFromOutside);
    keymap.popScope(this.#scope);
    this.dom.remove();
    this.#onHide?.();
    return this;
  }
}

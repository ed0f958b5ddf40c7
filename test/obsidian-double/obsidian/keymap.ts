const scopes = [];
const KEYS = { Mod: "ctrlKey", Ctrl: "ctrlKey", Meta: "metaKey", Alt: "altKey", Shift: "shiftKey" };

export class Scope {
  #handlers = new Set();

  register(modifiers, key, callback) {
    const handler = { modifiers, key, callback };
    this.#handlers.add(handler);
    return handler;
  }
  unregister(handler) {
    this.#handlers.delete(handler);
  }
  handle(event) {
    const holds = (modifiers) =>
      Object.values(KEYS).every((flag) => event[flag] === modifiers.some((m) => KEYS[m] === flag));
    const handler = [...this.#handlers].find(
      ({ modifiers, key }) =>
        (!key || key.toLowerCase() === event.key.toLowerCase()) && (!modifiers || holds(modifiers)),
    );
    if (handler?.callback(event) !== false) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** The top scope sees each key before the focused element does. */
export const keymap = {
  pushScope: (scope) => scopes.push(scope),
  popScope: (scope) => scopes.includes(scope) && scopes.splice(scopes.indexOf(scope), 1),
  listen: () => addEventListener("keydown", (event) => scopes.at(-1)?.handle(event), true),
};

export const Keymap = { isModEvent: (event) => (event?.ctrlKey || event?.metaKey ? "tab" : false) };

export class Events {
  #refs = new Set();

  on(name, callback, context?) {
    const ref = { source: this, name, callback, context };
    this.#refs.add(ref);
    return ref;
  }
  offref(ref) {
    this.#refs.delete(ref);
  }
  trigger(name, ...data) {
    for (const ref of [...this.#refs]) if (ref.name === name) ref.callback.apply(ref.context, data);
  }
}

export class Component {
  #loaded = false;
  #children = new Set();
  #cleanups = [];

  onload() {}
  onunload() {}
  load() {
    if (this.#loaded) return undefined;
    this.#loaded = true;
    const loading = this.onload();
    for (const child of this.#children) child.load();
    return loading;
  }
  unload() {
    if (!this.#loaded) return;
    this.#loaded = false;
    for (const child of this.#children) this.removeChild(child);
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
    this.onunload();
  }
  addChild(child) {
    this.#children.add(child);
    if (this.#loaded) child.load();
    return child;
  }
  removeChild(child) {
    if (this.#children.delete(child)) child.unload();
    return child;
  }
  register(cleanup) {
    this.#cleanups.push(cleanup);
  }
  registerEvent(ref) {
    this.register(() => ref.source.offref(ref));
  }
  registerDomEvent(target, type, listener, options?) {
    target.addEventListener(type, listener, options);
    this.register(() => target.removeEventListener(type, listener, options));
  }
  registerInterval(id) {
    this.register(() => clearInterval(id));
    return id;
  }
}

export function debounce(action, delayMs = 0, resetTimer = false) {
  let timer, latest;
  const run = () => {
    if (timer === undefined) return undefined;
    cancel();
    return action(...latest);
  };
  const cancel = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  const debounced = (...values) => {
    latest = values;
    if (resetTimer) cancel();
    timer ??= setTimeout(run, delayMs);
    return debounced;
  };
  return Object.assign(debounced, { run, cancel });
}

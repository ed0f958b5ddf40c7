function create(doc, tag, info, callback?, parent?) {
  const { cls, text, attr, prepend, ...rest } =
    typeof info === "string" ? { cls: info } : (info ?? {});
  const element = doc.createElement(tag);
  if (cls) element.className = [cls].flat().join(" ");
  if (text !== undefined) element.setText(text);
  element.setAttrs(attr ?? {});
  for (const name of ["type", "value", "placeholder", "href", "title"]) {
    if (rest[name] !== undefined) element.setAttribute(name, rest[name]);
  }
  (parent ?? rest.parent)?.[prepend ? "prepend" : "append"](element);
  callback?.(element);
  return element;
}

/** The helpers that the app adds to the DOM's prototypes and to the window. */
export function installDomHelpers() {
  const creators = {
    createEl(tag, info, callback) {
      return create(document, tag, info, callback, this instanceof Node ? this : undefined);
    },
    createDiv(info, callback) {
      return creators.createEl.call(this, "div", info, callback);
    },
    createSpan(info, callback) {
      return creators.createEl.call(this, "span", info, callback);
    },
  };
  Object.assign(window, creators, {
    activeWindow: window,
    activeDocument: document,
    sleep: (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs)),
    createFragment(callback) {
      const fragment = document.createDocumentFragment();
      callback?.(fragment);
      return fragment;
    },
  });
  Object.defineProperties(Node.prototype, { doc: { value: document }, win: { value: window } });
  Object.assign(Node.prototype, creators, {
    empty() {
      this.replaceChildren();
    },
    detach() {
      this.remove();
    },
    appendText(text) {
      this.append(text);
    },
    instanceOf(type) {
      return this instanceof type;
    },
  });
  Object.assign(Element.prototype, {
    getText() {
      return this.textContent;
    },
    setText(text) {
      this.replaceChildren(text);
    },
    addClass(...names) {
      this.classList.add(...names);
    },
    addClasses(names) {
      this.classList.add(...names);
    },
    removeClass(...names) {
      this.classList.remove(...names);
    },
    hasClass(name) {
      return this.classList.contains(name);
    },
    toggleClass(names, on) {
      for (const name of [names].flat()) this.classList.toggle(name, on);
    },
    getAttr(name) {
      return this.getAttribute(name);
    },
    setAttr(name, value) {
      if (value === null) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
    setAttrs(values) {
      for (const entry of Object.entries(values)) this.setAttr(...entry);
    },
    setCssProps(values) {
      for (const entry of Object.entries(values)) this.style.setProperty(...entry);
    },
    find(selector) {
      return this.querySelector(selector);
    },
    findAll(selector) {
      return [...this.querySelectorAll(selector)];
    },
    toggle(shown) {
      this.style.display = shown ? "" : "none";
    },
    show() {
      this.toggle(true);
    },
    hide() {
      this.toggle(false);
    },
    isShown() {
      return this.checkVisibility();
    },
  });
}

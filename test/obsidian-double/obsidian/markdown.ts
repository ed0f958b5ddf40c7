import { Marked } from "marked";
import { Component } from "./events";

const escape = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Raw HTML is shown as text. The app would sanitise and render it. */
export const markdown = new Marked({
  breaks: true,
  renderer: { html: ({ text }) => escape(text) },
  extensions: [
    {
      name: "wikilink",
      level: "inline",
      start: (source) => source.indexOf("[["),
      tokenizer(source) {
        const [raw, target, label = target] =
          /^\[\[([^\]|\n]+)(?:\|([^\]\n]*))?\]\]/.exec(source) ?? [];
        return raw && { type: "wikilink", raw, target, label };
      },
      renderer: ({ target, label }) =>
        `<a class="internal-link" href="${escape(target)}" data-href="${escape(target)}">${escape(label)}</a>`,
    },
  ],
});

export class MarkdownRenderChild extends Component {
  constructor(public containerEl) {
    super();
  }
}

/** Runs the post processors on an element that, as in the app, may not be attached yet. */
export function postProcess(app, element, sourcePath, owner, section = null) {
  const context = {
    sourcePath,
    frontmatter: app.metadataCache.getCache(sourcePath)?.frontmatter,
    addChild: (child) => owner.addChild(child),
    getSectionInfo: () => section,
  };
  return Promise.all([...app.postProcessors].map((process) => process(element, context)));
}

export const MarkdownRenderer = {
  async render(app, text, element, sourcePath, owner) {
    element.insertAdjacentHTML("beforeend", markdown.parse(text));
    await postProcess(app, element, sourcePath, owner);
  },
};

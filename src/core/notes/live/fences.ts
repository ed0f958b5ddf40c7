/** Any plugin may claim another language and run it. */
const HIGHLIGHTED_LANGUAGES = new Set(
  `bash c c# c++ clojure console cpp cs csharp css csv dart diff dockerfile elixir erlang fortran go
  graphql haskell html ini java javascript js json jsx julia kotlin latex lisp lua makefile markdown
  matlab md ocaml perl php plaintext powershell prolog pseudocode py python r ruby rust scala scheme
  sh shell sql swift tex text toml ts tsx txt typescript xml yaml yml zsh`.split(/\s+/),
);

/** What lets a diagram call a function, link, load, or set its own security level. */
const ACTIVE_MERMAID = new RegExp(
  [
    /(?:^|;)[ \t>]*(?:click|links?|callback|properties|details)[ \t]+\w/,
    /%%\{|^[ \t>]*---|@\{|\$\$/,
    /<(?!br ?\/?>|\w+>>)[a-z/!?]/,
    /\/\/|(?:url|image-set)\(|@import|\\[\da-f]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "im",
);

const MERMAID_TITLE = /^[\s>]*---[\s>]+(title:.*)[\s>]+---/;

/** Whether a fence is only ever shown: as code, or as a plain diagram. `label` is in lower case. */
export const isShownOnly = (label: string, code: string): boolean =>
  label === "mermaid"
    ? !ACTIVE_MERMAID.test(code.replace(MERMAID_TITLE, "$1"))
    : label === "" || HIGHLIGHTED_LANGUAGES.has(label);

/** The Admonition plugin draws such a fence as a callout, and what it holds as Markdown. */
export const holdsMarkdown = (label: string): boolean => /^ad-[\w-]+$/.test(label);

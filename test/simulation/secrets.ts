/** Whatever must be withheld has a marker in its name and in its text. */
export const MARKER = /zq\d+x/gi;

const nodeId = (number: number) => `nodeId: 00000000-0000-4000-8000-00000000000${number}`;
const about = (marker: string) => `Heat flows from the hot ${marker} body to the cold one.`;

/** One way to withhold a file: where it lies, what it says, and the spellings of the rule that does it. */
export interface Secret {
  readonly marker: string;
  readonly path: string;
  readonly text: string;
  readonly key: "folders" | "tags" | "properties" | "localOnlyFolders" | "obsidian";
  readonly rules: readonly string[];
}

// prettier-ignore
const WAYS: [path: string, text: string, key: Secret["key"], ...rules: string[]][] = [
  ["Diary/Heat @.md", "$", "folders", "Diary", "./Diary", "diary/**", "Diary, Health"],
  ["Health/Heat @.png", "", "folders", "Health/", "Diary, Health"],
  ["Heat @.md", "$ ==#private==", "tags", "#private", "other, private"],
  ["Heat @.md", "---\rprivate: true\r---\r$\r", "properties", "private", "private: yes"],
  ["Work/Heat @.md", "$", "localOnlyFolders", "Work", "./Work/*"],
  ["Heat @.md", `---\n${nodeId(3)}\nnodeType: Entity\nnodeState: Draft\nsources: ["[[Work/Plan]]"]\n---\n$`, "localOnlyFolders", "Work"],
  ["Old/Heat @.md", "$", "obsidian", "old/", "/^Old/", "/^Old.*md$/"],
  // The disk says that this is a file of the folder, under another name.
  ["Linked/Heat @.md", "$", "folders", "Vault of letters"],
  ["Diary/Heat @.pdf", "$", "folders", "Diary"],
  ["Work/Heat @.pdf", "$", "localOnlyFolders", "Work"],
  // Only by the note that embeds it.
  ["Scans/Heat @.pdf", "$", "tags", "#private"],
];

export const LINKED = { folder: "Vault of letters", name: "Linked/" };

export const SECRETS: Secret[] = WAYS.map(([path, text, key, ...rules], place) => {
  const marker = `zq${place + 1}x`;
  return {
    marker,
    path: path.replace("@", marker),
    text: text.replace("$", about(marker)),
    key,
    rules,
  };
});

/** Never to be sent, under any rules. */
export const COMMENT_MARKER = "zq0x";

const LINK_FORMS: ((path: string, name: string) => string)[] = [
  (_, name) => `[[${name}]]`,
  (path, name) => `![[${path}|${name}]]`,
  (path, name) => `[${name}](${encodeURI(path)})`,
  (path, name) => `[${name}][${name}]\n\n[${name}]: <${path}>\n\n`,
  (_, name) => `[this][${name}]\n\n[${name}]: <${name}>\n\n`,
  (path) => `<img src="${encodeURI(path)}">`,
  (_, name) => `\`= [[${name}]].size\``,
  (path) => path,
];

/** The secrets, and public notes that link to each in a form that `below` picks. */
export function notesWith(below: (limit: number) => number): Record<string, string> {
  const mentions = () =>
    SECRETS.map(({ path }) => {
      const name = path.replace(/^.*\/|\.md$/g, "");
      return `Heat is treated at length in ${LINK_FORMS[below(LINK_FORMS.length)](path, name)} as well.`;
    }).join("\n\n");
  const body = () =>
    `Heat flows from hot to cold. %%${COMMENT_MARKER}%%\n\n%%\n\n${about(COMMENT_MARKER)}\n\n%%\n\n${mentions()}\n`;
  return {
    ...Object.fromEntries(SECRETS.map(({ path, text }) => [path, text])),
    [`${LINKED.folder}/Index.md`]: "",
    "Work/Plan.md": "",
    "Visit.md": `#private\n\n![[${SECRETS.at(-1).path}]]\n`,
    "Heat.md": `---\n${nodeId(1)}\nnodeType: Entity\nnodeState: Stub\ndefinition: Heat.\n---\n${body()}`,
    "Heat flow.md": body(),
    "Heat engine.md": body(),
  };
}

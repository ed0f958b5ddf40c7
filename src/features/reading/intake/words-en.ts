import { wordingOf } from "../../../core/ports/problem";

const SAVE_IT = "Open it in your browser, save it as a PDF or HTML file, and read that file.";

export const intakeEn = {
  intake: {
    page: (page: number) => `page ${page}`,
    withdrawn: (day: string) =>
      `Earlier wording, which the source had changed or dropped by ${day}`,
    folder: {
      name: "Folder for sources",
      desc: "Web pages, and files from outside the vault, are saved here when you read them.",
    },
    drop: "Drop to read into the vault",
    readPasted: (name: string) => `Read ${name}…`,
  },
  problems: wordingOf({
    "source-not-found": ({ name }) =>
      `There is no file or folder “${name}”. Check its spelling. A web address begins with https://.`,
    "source-kind-unknown": ({ name }) =>
      `${name} is not a PDF, Markdown, text or HTML file. Save or export it as one of those.`,
    "source-without-text": ({ name }) =>
      `${name} has no text to read. Check that it is the right file.`,
    "source-encoding": ({ name }) =>
      `${name} is not UTF-8, and names no other encoding that can be read. Save it as UTF-8, and read it again.`,
    "source-unlinkable": ({ name }) =>
      `No link can lead to ${name}, since its path has #, | or a square bracket. Rename it, and read it again.`,
    "source-too-large": ({ name, limitBytes }) =>
      `${name} is larger than ${limitBytes / 1e6} MB, the limit for its kind. Split it, and read the parts.`,
    "source-needs-naming": ({ name }) =>
      `A note that you keep private links to ${name}, so it is not read with its folder. To read it, choose the file itself.`,
    "folder-without-sources": ({ name }) =>
      `The folder “${name}” has no PDF, Markdown, text or HTML file to read. Choose another.`,
    "source-address": () =>
      "This address cannot be read. Give one that begins with https:// or http://, and has no name or password in it.",
    "page-unreachable": ({ name, detail }) =>
      `${name} could not be reached (${detail}). Check the address and your connection.`,
    "page-error": ({ name, status }) =>
      `${name} answered with an error page (HTTP ${status}). ${
        [401, 403].includes(status) ? SAVE_IT : "Check the address, or try again later."
      }`,
    "page-redirect": ({ name, reason }) =>
      ({
        local: `${name} redirects to this device or a private network, so it was not read. If you meant that page, give its own address.`,
        unchecked: `${name} redirects to another site. On a phone or behind a proxy, that cannot be told from a private network, so it was not read. ${SAVE_IT}`,
        unseen: `${name} was not fetched, since this device cannot see whether it redirects to a private network. ${SAVE_IT}`,
      })[reason],
    "page-walled": ({ name }) =>
      `${name} asks to sign in or to pass a check, and shows no article. ${SAVE_IT}`,
    "page-without-article": ({ name }) =>
      `No article was found in ${name}. It may be an error page, or need scripts to show its text. ${SAVE_IT}`,
    "source-place-taken": ({ path }) =>
      `The source was to be saved as ${path}, but another file is there now. Read the source again.`,
  }),
};

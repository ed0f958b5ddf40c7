// Stands in for the `obsidian` module: in the page through `require`, in Node through an alias.
export { FileSystemAdapter } from "./adapter";
export * from "./events";
export { htmlToMarkdown } from "./html-to-markdown";
export { getIcon, setIcon, setTooltip } from "./icons";
export { getLinkpath, MetadataCache, parseLinktext } from "./metadata-cache";
export {
  base64ToArrayBuffer,
  getLanguage,
  normalizePath,
  Platform,
  requestUrl,
  requireApiVersion,
} from "./platform";
export * from "./vault";
export * from "./views";
export * from "./app";
export * from "./controls";
export { Editor, editorInfoField, editorLivePreviewField } from "./editor";
export { Keymap, Scope } from "./keymap";
export { MarkdownRenderChild, MarkdownRenderer } from "./markdown";
export * from "./markdown-view";
export * from "./menu";
export { FuzzySuggestModal, Modal, Notice, SuggestModal } from "./modals";
export { loadPdfJs } from "./pdf-js";
export * from "./plugin";
export * from "./setting";
export * from "./setting-tab";
export * from "./workspace";

import { WIKILINK } from "../markdown";
import { BLANK, rangeOf } from "../splices";
import { CONTAINER_MARKS, escapeAt, originOf, type Found, type Layers } from "./finding";

const IMAGE = new RegExp(
  `${WIKILINK.source.replace("!?", "!")}|` +
    /!\[(?:[^[\]\n]|\[[^[\]\n]*\]){0,999}\]\(\s*(<[^<>\n]*>|[^\s)]*)(?:[ \t][^()\n]*)?\)?/.source +
    /|!\[([^[\]\n]*)\](?!\()(?:\[([^[\]\n]*)\])?/.source +
    /|!\[((?:[^!\n]+|!(?!\[)|\n(?!\s*\n))*)/.source,
  "g",
);
const LINK_DEFINITION = new RegExp(
  `${CONTAINER_MARKS}\\[(?!\\^)((?:[^[\\]\\\\]|\\\\.){1,999})\\]:(?=([\\s>]*(\\S*)))`,
  "gm",
);

const labelKey = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();

/** Images, embeds, definitions, and links that lead neither to a note nor to the web. */
export function inLinks(layers: Layers): Found[] {
  const { prose } = layers;
  const shownLabels = new Set<string>();
  const images = Array.from(prose.matchAll(IMAGE), (match): Found => {
    const { 1: address = "", 2: caption, 3: label, 4: unread, index } = match;
    if (caption !== undefined) shownLabels.add(labelKey(label || caption));
    const origin =
      caption === undefined
        ? (unread?.match(/\/\/[^/\s]*/g)?.join() ?? originOf(address))
        : "reference";
    const effect = origin ? "fetches" : unread === undefined ? "embeds" : "forges";
    const defuse = [escapeAt(layers, index + 1)];
    return { ...rangeOf(match), effect, identity: `![${origin}`, defuse };
  });
  const links = [...prose.matchAll(/\]\((?=[\s>]*([^\s()\]]*))/g)].flatMap(
    ({ 0: opening, 1: address = "", index: start }): Found[] => {
      const origin = originOf(address);
      const isFormula = layers.words[start] === BLANK && !/[:&]/.test(address);
      if (isFormula || /^(?:$|https?:\/\/|mailto:)/.test(origin)) return [];
      const end = prose.indexOf(address, start + opening.length) + address.length;
      const identity = `](${origin.split(":")[0] ?? ""}`;
      return [{ start, end, effect: "runs", identity, defuse: [escapeAt(layers, start + 1)] }];
    },
  );
  const bare = Array.from(prose.matchAll(/\b(obsidian|file):\/\/[^\s)]*/gi), (match): Found => {
    const scheme = match[1] ?? "";
    const defuse = [escapeAt(layers, match.index + scheme.length)];
    return { ...rangeOf(match), effect: "runs", identity: `${scheme}:`, defuse };
  });
  // A definition decides where the user's own `[label]` or `![][label]` leads.
  const definitions = Array.from(prose.matchAll(LINK_DEFINITION), (match): Found => {
    const { start, end } = rangeOf(match);
    const { 1: label = "", 2: rest = "", 3: address = "" } = match;
    const origin = originOf(address);
    const defuse = [escapeAt(layers, end - 1)];
    const effect = shownLabels.has(labelKey(label)) ? "fetches" : "forges";
    return { start, end: end + rest.length, effect, identity: `]: ${origin}`, defuse };
  });
  return [
    ...images,
    ...links,
    ...bare.filter(({ start }) => prose[start - 1] !== "\\"),
    ...definitions,
  ];
}

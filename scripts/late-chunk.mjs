import { basename } from "node:path";
import { build, transform } from "esbuild";

/**
 * Builds an entry point whose `import()` puts off the rest of the bundle. In one pass, esbuild would
 * wrap each module behind it in a function of its own, and could drop or inline less. So the code is
 * first split into flat chunks, which are then joined, with one wrapper around each late one.
 * The result's `metafile` is that of the first pass, which names the real sources.
 */
export async function buildWithLateChunk(options) {
  const { outputFiles, metafile } = await build({
    ...options,
    outfile: undefined,
    outdir: "chunks",
    entryNames: "entry",
    chunkNames: "[name]-[hash]",
    format: "esm",
    splitting: true,
    legalComments: "inline",
    write: false,
    metafile: true,
  });
  const chunks = new Map(outputFiles.map(({ path, text }) => [`./${basename(path)}`, text]));
  const chunkLoader = {
    name: "chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\// }, ({ path, kind }) => ({
        path,
        namespace: "chunk",
        pluginData: kind,
      }));
      onLoad({ filter: /./, namespace: "chunk" }, async ({ path, pluginData: kind }) => {
        const text = chunks.get(path);
        const isLate = kind === "dynamic-import";
        return { contents: isLate ? (await transform(text, { format: "cjs" })).code : text };
      });
    },
  };
  const joined = await build({ ...options, entryPoints: ["./entry.js"], plugins: [chunkLoader] });
  return { ...joined, metafile };
}

// Bundles the page into the folder given as an argument, or else into the Python package.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../modules/stage/static";

await build({
  entryPoints: {
    stage: "src/main.ts",
    chunker: "src/talk/chunker.ts",
    style: "src/style.css",
    index: "src/index.html",
    assistant: "src/study/assistant.html",
    participant: "src/study/participant.html",
    icon: "src/icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  splitting: true,
  chunkNames: "[name]",
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "eof",
  logLevel: "warning",
  outdir,
});
await copyFile("node_modules/three/LICENSE", join(outdir, "three-licence.txt"));
await copyFile("node_modules/@pixiv/three-vrm/LICENSE", join(outdir, "three-vrm-licence.txt"));
await copyFile("node_modules/@dagrejs/dagre/LICENSE", join(outdir, "dagre-licence.txt"));

// The decoder that comes with three.js states its licence in a comment, which minifying drops.
const decoder = await readFile("node_modules/three/examples/jsm/libs/meshopt_decoder.module.js", "utf8");
await writeFile(join(outdir, "meshoptimizer-licence.txt"), decoder.match(/^(\/\/.*\n)+/)[0]);

// Bundles the page into the folder given as an argument, or else into the Python package.
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../modules/stage/static";

await build({
  entryPoints: {
    stage: "src/main.ts",
    style: "src/style.css",
    index: "src/index.html",
    icon: "src/icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "eof",
  logLevel: "warning",
  outdir,
});
await copyFile("node_modules/three/LICENSE", join(outdir, "three-licence.txt"));

// Writes bundle/: the pages, the icons that a designer can pick, and the licences of what is in them.
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { icons } from "@phosphor-icons/core";
import { build } from "esbuild";

const PHOSPHOR = "node_modules/@phosphor-icons/core";

await rm("bundle", { recursive: true, force: true });
// The table has a folder of its own, since guests are served all of it.
const pages = { bundle: "src", "bundle/table": "src/table" };
const inputs = [];
for (const [outdir, folder] of Object.entries(pages)) {
  const { metafile } = await build({
    entryPoints: { page: `${folder}/main.tsx` },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    minify: true,
    metafile: true,
    external: ["./*.ttf"],
    loader: { ".svg": "base64" },
    target:
      outdir === "bundle"
        ? ["chrome120", "firefox121", "safari17.2"]
        : ["chrome105", "firefox121", "safari16"],
  });
  inputs.push(...Object.keys(metafile.inputs));
  await copyFile(`${folder}/page.html`, `${outdir}/page.html`);
}

const drawn = {};
for (const { name, tags, categories } of icons.filter((each) => !each.categories.includes("brands"))) {
  const svg = await readFile(`${PHOSPHOR}/assets/fill/${name}-fill.svg`, "utf8");
  drawn[name] = [svg.replace(/<\/?svg[^>]*>/g, "").trim(), [...tags, ...categories].join(" ").toLowerCase()];
}
await writeFile("bundle/icons.json", JSON.stringify({ icons: drawn }));
await copyFile(`${PHOSPHOR}/LICENSE`, "bundle/icons-LICENSE.txt");

const folders = inputs.map((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const licences = [];
for (const folder of [...new Set(folders)].filter(Boolean).sort()) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  licences.push(`${folder.replace("node_modules/", "")}\n\n${await readFile(`${folder}/${file}`, "utf8")}`);
}
await writeFile("bundle/LICENSES.txt", licences.join("\n\n"));

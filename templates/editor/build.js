// Writes bundle/: the page, the icons that a designer can pick, and the licences of what is in them.
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { icons } from "@phosphor-icons/core";
import { build } from "esbuild";

const PHOSPHOR = "node_modules/@phosphor-icons/core";

await rm("bundle", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { page: "src/main.tsx" },
  outdir: "bundle",
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  metafile: true,
  external: ["./*.ttf"],
  loader: { ".svg": "base64" },
  target: ["chrome120", "firefox121", "safari17.2"],
});

const drawn = {};
for (const { name, tags, categories } of icons.filter((each) => !each.categories.includes("brands"))) {
  const svg = await readFile(`${PHOSPHOR}/assets/fill/${name}-fill.svg`, "utf8");
  drawn[name] = [svg.replace(/<\/?svg[^>]*>/g, "").trim(), [...tags, ...categories].join(" ").toLowerCase()];
}
await writeFile("bundle/icons.json", JSON.stringify({ icons: drawn }));
await copyFile(`${PHOSPHOR}/LICENSE`, "bundle/icons-LICENSE.txt");

const folders = Object.keys(metafile.inputs).map(
  (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
);
const licences = [];
for (const folder of [...new Set(folders)].filter(Boolean).sort()) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  licences.push(`${folder.replace("node_modules/", "")}\n\n${await readFile(`${folder}/${file}`, "utf8")}`);
}
await writeFile("bundle/LICENSES.txt", licences.join("\n\n"));
await copyFile("src/page.html", "bundle/page.html");

// Builds beanwidgets/static/. With --check, fails if what is there is stale.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";

const STATIC = "../beanwidgets/static";
const MAX_BYTES = 200_000;

function drawingsIn(folder) {
  const drawings = {};
  for (const file of readdirSync(folder).sort()) {
    if (!file.endsWith(".svg")) continue;
    const shapes = readFileSync(`${folder}/${file}`, "utf8").replace(/<\/?svg[^>]*>|\s*\n\s*/g, "");
    // An id would be shared by every board on the page, and fail when the first is hidden.
    if (/\bid=|url\(/.test(shapes)) throw new Error(`${folder}/${file} must not use ids`);
    drawings[file.replace(".svg", "")] = shapes;
  }
  return drawings;
}

// Python gets only the pieces of the games. It draws any outcome that has the name of one.
const pieces = drawingsIn("art");
pieces.purple = pieces.violet;
const art = Object.assign({}, pieces, ...["art/faces", "art/icons", "art/props"].map(drawingsIn));

// A game's own styles, and the lessons', lie in their folders. The last shared file adapts them all to small screens.
const shared = readdirSync("styles")
  .sort()
  .map((file) => `styles/${file}`);
const PAPER = "src/lesson/paper.css";
const own = readdirSync("src", { recursive: true })
  .map((file) => `src/${file.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith(".css") && file !== PAPER)
  .sort();
const read = (...files) => files.map((file) => readFileSync(file, "utf8")).join("\n");
// Nested rules are written out, for the older iPads that schools keep.
const minified = async (css) =>
  (await transform(css, { loader: "css", minify: true, supported: { nesting: false } })).code;
const styles = await minified(read(...shared.slice(0, -1), ...own, ...shared.slice(-1)));
const paper = await minified(`.bean-paper { ${read("src/lesson/figures.css", PAPER)} }`);

const licence = readFileSync("node_modules/preact/LICENSE", "utf8").replace(/\s+/g, " ").trim();
const bundle = await build({
  entryPoints: ["src/index.tsx"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  write: false,
  define: { ART: JSON.stringify(art), STYLES: JSON.stringify(styles) },
  banner: { js: `/*! Includes Preact. ${licence} */` },
});

const outputs = {
  "widget.js": bundle.outputFiles[0].text,
  "art.json": `${JSON.stringify(pieces)}\n`,
  "paper.css": paper,
};
const bytes = Buffer.byteLength(outputs["widget.js"]);
console.log(`widget.js: ${bytes} bytes`);
if (bytes > MAX_BYTES) throw new Error(`The bundle is over ${MAX_BYTES} bytes`);

for (const [name, text] of Object.entries(outputs)) {
  if (!process.argv.includes("--check")) writeFileSync(`${STATIC}/${name}`, text);
  else if (readFileSync(`${STATIC}/${name}`, "utf8") !== text)
    throw new Error(`${name} is stale: run "npm run build" in js/ and commit the result`);
}

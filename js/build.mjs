// Builds beanwidgets/static/. With --check, fails if what is there is stale.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";

const STATIC = "../beanwidgets/static";
// Each bundle's entry, and the most bytes that it may have. Every board in a notebook carries the first.
const BUNDLES = {
  "widget.js": ["src/index.tsx", 200_000],
  "lesson.js": ["src/lesson/index.tsx", 240_000],
  "play.js": ["src/room/play.tsx", 240_000],
  "room.js": ["src/room/index.tsx", 240_000],
  "teacher.js": ["src/room/teacher/index.tsx", 240_000],
  "site.js": ["src/site/index.tsx", 280_000],
  "site-worker.js": ["src/site/worker/index.ts", 10_000],
  "site-offline.js": ["src/site/worker/offline.ts", 2_000],
};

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

// A game's own styles, and the lessons', lie in their folders. The last two shared files adapt them all to small screens.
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
const folderOf = (file) => file.slice(0, file.lastIndexOf("/"));

/** A bundle has the styles of each folder whose code it uses. Those of whole pages come last. */
function stylesFor(code) {
  const folders = new Set(code.map(folderOf));
  const used = own.filter((file) => folders.has(folderOf(file)));
  const ofPages = used.filter((file) => /^src\/(page|room|site)\//.test(file));
  const others = used.filter((file) => !ofPages.includes(file));
  return minified(read(...shared.slice(0, -2), ...others, ...shared.slice(-2), ...ofPages));
}
const paper = await minified(`.bean-paper { ${read("src/lesson/figures.css", PAPER)} }`);

const licence = readFileSync("node_modules/preact/LICENSE", "utf8").replace(/\s+/g, " ").trim();
function built(entry, css) {
  return build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: entry === BUNDLES["site.js"][0] ? "iife" : "esm",
    target: "es2022",
    write: false,
    metafile: true,
    // Plain calls are a thirtieth smaller than the newer form, which spells out `children` in each.
    tsconfigRaw: {
      compilerOptions: {
        jsx: "react",
        jsxFactory: "createElement",
        jsxFragmentFactory: "Fragment",
      },
    },
    inject: entry.endsWith(".tsx") ? ["preact"] : [],
    define: {
      ART: JSON.stringify(art),
      PIECES: JSON.stringify(Object.keys(pieces)),
      STYLES: JSON.stringify(css),
    },
    banner: { js: entry.endsWith(".tsx") ? `/*! Includes Preact. ${licence} */` : "" },
  });
}

async function bundled(entry) {
  const [{ inputs }] = Object.values((await built(entry, "")).metafile.outputs);
  const code = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  return (await built(entry, await stylesFor(code))).outputFiles[0].text;
}

const outputs = {
  "art.json": `${JSON.stringify(pieces)}\n`,
  "paper.css": paper,
};
for (const [name, [entry, most]] of Object.entries(BUNDLES)) {
  outputs[name] = await bundled(entry);
  const bytes = Buffer.byteLength(outputs[name]);
  console.log(`${name}: ${bytes} bytes`);
  if (bytes > most) throw new Error(`${name} is over ${most} bytes`);
}

for (const [name, text] of Object.entries(outputs)) {
  if (!process.argv.includes("--check")) writeFileSync(`${STATIC}/${name}`, text);
  else if (readFileSync(`${STATIC}/${name}`, "utf8") !== text)
    throw new Error(`${name} is stale: run "npm run build" in js/ and commit the result`);
}

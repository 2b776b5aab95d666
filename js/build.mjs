// Builds beanwidgets/static/. With --check, fails if what is there is stale.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";

const STATIC = "../beanwidgets/static";
// Every board in a notebook carries the first. A room has one for students, and one for their teacher.
const MAX_BYTES = { "widget.js": 200_000, "room.js": 240_000, "teacher.js": 240_000 };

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
const ofRooms = own.filter((file) => file.startsWith("src/room/"));
const others = own.filter((file) => !ofRooms.includes(file));
const styles = await minified(read(...shared.slice(0, -2), ...others, ...shared.slice(-2)));
const ofTeachers = ofRooms.filter((file) => file.startsWith("src/room/teacher/"));
const ofStudents = ofRooms.filter((file) => !ofTeachers.includes(file));
const roomStyles = styles + (await minified(read(...ofStudents)));
const teacherStyles = roomStyles + (await minified(read(...ofTeachers)));
const paper = await minified(`.bean-paper { ${read("src/lesson/figures.css", PAPER)} }`);

const licence = readFileSync("node_modules/preact/LICENSE", "utf8").replace(/\s+/g, " ").trim();
async function bundled(entry, css) {
  const bundle = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
    define: { ART: JSON.stringify(art), STYLES: JSON.stringify(css) },
    banner: { js: `/*! Includes Preact. ${licence} */` },
  });
  return bundle.outputFiles[0].text;
}

const outputs = {
  "widget.js": await bundled("src/index.tsx", styles),
  "room.js": await bundled("src/room/index.tsx", roomStyles),
  "teacher.js": await bundled("src/room/teacher/index.tsx", teacherStyles),
  "art.json": `${JSON.stringify(pieces)}\n`,
  "paper.css": paper,
};
for (const [name, most] of Object.entries(MAX_BYTES)) {
  const bytes = Buffer.byteLength(outputs[name]);
  console.log(`${name}: ${bytes} bytes`);
  if (bytes > most) throw new Error(`${name} is over ${most} bytes`);
}

for (const [name, text] of Object.entries(outputs)) {
  if (!process.argv.includes("--check")) writeFileSync(`${STATIC}/${name}`, text);
  else if (readFileSync(`${STATIC}/${name}`, "utf8") !== text)
    throw new Error(`${name} is stale: run "npm run build" in js/ and commit the result`);
}

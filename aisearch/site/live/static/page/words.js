// Where this page is, and its words. The build puts WORDS, for each language, before this module.

const LIVE = new URL("..", location.href); // the folder of the live course
const QUERY = new URLSearchParams(location.search);
const PATH = QUERY.get("path") ?? QUERY.get("folder") ?? "";
const LANGUAGE = [PATH.split("/")[0], navigator.language.split("-")[0], "en"].find((code) =>
  Object.hasOwn(WORDS, code),
);

function say(key, values = {}) {
  return WORDS[LANGUAGE][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

const quoted = (path) => path.split("/").map(encodeURIComponent).join("/");
const notebookPage = (path) => `${LIVE}notebooks/index.html?path=${quoted(path)}`;
const folderPage = (path) => `${LIVE}tree/index.html?folder=${quoted(path)}`;

const nameOf = (path) => path.split("/").at(-1);
const folderOf = (path) => path.split("/").slice(0, -1).join("/");
const within = (folder, name) => (folder ? `${folder}/${name}` : name);
const isNotebook = (path) => path.toLowerCase().endsWith(".ipynb");

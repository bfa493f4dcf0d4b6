// Where this page is, and its words. The build puts WORDS, for each language, before this module.

const LIVE = new URL("..", location.href); // the folder of the live course
const PATH = new URLSearchParams(location.search).get("path") ?? "";
const LANGUAGE = [PATH.split("/")[0], navigator.language.split("-")[0], "en"].find((code) =>
  Object.hasOwn(WORDS, code),
);

function say(key, values = {}) {
  return WORDS[LANGUAGE][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function pageOf(app, path) {
  return new URL(`${app}/index.html?path=${encodeURIComponent(path)}`, LIVE).href;
}

const nameOf = (path) => path.split("/").at(-1);
const folderOf = (path) => path.split("/").slice(0, -1).join("/");
const within = (folder, name) => (folder ? `${folder}/${name}` : name);
const isNotebook = (path) => path.toLowerCase().endsWith(".ipynb");

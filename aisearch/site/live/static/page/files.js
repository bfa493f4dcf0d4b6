// Reading and writing the student's files. JupyterLite keeps them in the browser, above the site's.

// These are for people to read. They can be large, so Python is not given them.
const NOT_FOR_PYTHON = /\.(ipynb|pdf|pptx?|docx?|mp4|webm|mp3)$/i;

const contents = () => jupyterapp.serviceManager.contents;
const exists = (path) => contents().get(path, { content: false }).catch(() => null);

async function publishedNotebook(path) {
  const response = await fetch(`${LIVE}files/${quoted(path)}`);
  return response.ok ? response.json() : null;
}

// Returns the very bytes. JupyterLite would decode a text file of the site's, and spoil one in GBK.
async function readBytes(path) {
  const address = await contents().getDownloadUrl(path);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status}: ${path}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  URL.revokeObjectURL(address);
  return bytes;
}

async function writeBytes(path, bytes) {
  await makeFolder(folderOf(path));
  const content = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  await contents().save(path, { type: "file", format: "base64", content: btoa(content) });
}

async function makeFolder(path) {
  if (!path || (await exists(path))) return;
  await makeFolder(folderOf(path));
  await contents().save(path, { type: "directory", format: "json" });
}

async function writeNotebook(path, content) {
  await contents().save(path, { type: "notebook", format: "json", content });
}

async function filesForPython(folder = "") {
  const { content } = await contents().get(folder, { content: true });
  const found = content.map(({ type, path }) => (type === "directory" ? filesForPython(path) : path));
  return (await Promise.all(found)).flat().filter((path) => !NOT_FOR_PYTHON.test(path));
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

// Returns the notebook in a file, or throws. Only what has been run here may run scripts.
function untrustedNotebook(bytes) {
  const notebook = JSON.parse(new TextDecoder().decode(bytes));
  for (const cell of notebook.cells) delete cell.metadata?.trusted;
  return notebook;
}

// Makes a notebook that is uploaded in the list of files untrusted too.
function distrustUploads() {
  const save = contents().save.bind(contents());
  contents().save = async (path, options = {}) => {
    const saved = await save(path, options);
    const isWhole = !options.chunk || options.chunk === -1;
    if (!isNotebook(path) || options.format !== "base64" || !isWhole) return saved;
    const content = untrustedNotebook(await readBytes(path));
    return save(path, { type: "notebook", format: "json", content });
  };
}

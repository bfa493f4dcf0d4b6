// Starts Python in the kernel's web worker. JupyterLite imports this module in place of Pyodide's.
//
// The worker and the page (page/kernel.js) send each other messages of the form { aisearch: {...} },
// which JupyterLite ignores.

const SPARE_BYTES = 16_000_000; // with less, Python may fail even to show an error

const post = self.postMessage.bind(self);
const tellPage = (message) => post({ aisearch: message });

// Loading

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    tellPage({ failed: String(error) });
    throw error;
  }
}

async function start({ indexURL, stdout, stderr }) {
  const greeting = greetPage();
  const index = await (await fetched(`${indexURL}index.json`, { cache: "no-cache" })).json();
  const address = (name) => indexURL + index.addresses[name];
  const download = async (name) => (await decompressed(address(`${name}.bin`))).arrayBuffer();
  const [pyodide, ...packages] = await Promise.all([
    loadRuntime(address, { indexURL, stdout, stderr }),
    ...index.first.map(download),
  ]);

  const unpack = (zip) => pyodide.unpackArchive(zip, "zip", { extractDir: index.folder });
  packages.forEach(unpack);
  const beforeCell = () => limitStack(pyodide._module);
  const fetchPackage = (name) => {
    const archive = downloadAtOnce(address(`${name}.bin`));
    if (!archive) return false;
    // The browser's own decompression would yield.
    const zip = pyodide.pyimport("gzip").decompress(pyodide.toPy(archive));
    unpack(zip.toJs());
    zip.destroy();
    return true;
  };
  pyodide.pyimport("aisearch.site.live.kernel").start(index.later, fetchPackage, beforeCell);
  beforeCell();
  protectFreeing(pyodide);

  await greeting;
  connect(pyodide);
  return pyodide;
}

async function loadRuntime(address, options) {
  // Pyodide fetches these two by their names. Our files have the same bytes, compressed.
  const ours = {
    "pyodide.asm.wasm": decompressed(address("pyodide.bin"), "application/wasm"),
    "python_stdlib.zip": decompressed(address("stdlib.bin")),
  };
  const usualFetch = self.fetch.bind(self);
  self.fetch = (url, ...more) => ours[String(url).split("/").at(-1)] ?? usualFetch(url, ...more);
  const [loader, module] = await Promise.all([
    import(address("pyodide.js")),
    import(address("pyodide.asm.js")),
    ...Object.values(ours),
  ]);
  return loader.loadPyodide({
    ...options,
    createPyodideModule: module.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  });
}

async function decompressed(url, type = "application/zip") {
  const stream = (await fetched(url)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${response.status}: ${url}`);
  return response;
}

// Returns the bytes, or null. It does not yield, so it can serve Python in the middle of a line.
function downloadAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}

// Talking with the page

const earlyMessages = []; // those that come before Python is there
let onPage = null;
self.addEventListener("message", ({ data }) => data?.aisearch && onPage?.(data.aisearch));

// Resolves once the page has sent the files, and then the notebook's folder.
function greetPage() {
  tellPage({ hello: true });
  return new Promise((resolve) => {
    onPage = (message) => {
      earlyMessages.push(message);
      if (message.folder !== undefined) resolve();
    };
  });
}

function connect(pyodide) {
  const files = new Files(pyodide.FS);
  const printing = new Printing();
  const stop = new StopButton();
  onPage = (message) => {
    if (message.file) files.receive(message.file);
    if (message.stopAddress) stop.watch(message.stopAddress);
    if (message.tooMuchOutput) printing.lastWords = message.tooMuchOutput;
    if (message.folder !== undefined) files.enter(message.folder);
  };
  earlyMessages.splice(0).forEach(onPage);

  // Python reads this every so many steps, to learn of signals.
  let nextLook = 0;
  pyodide.setInterruptBuffer({
    get 0() {
      if (Date.now() < nextLook) return 0;
      nextLook = Date.now() + LOOK_EVERY;
      printing.flush();
      return stop.wasPressed() ? KEYBOARD_INTERRUPT : 0;
    },
    set 0(_) {},
  });

  self.postMessage = (message, ...more) => {
    if (message._kernelMessage?.type === "stream") return printing.write(message);
    printing.flush();
    const isReply = "id" in message; // Python has finished a cell, or a widget's message
    if (isReply) {
      printing.begin();
      files.sendChanges();
      if (isMemoryFull(pyodide._module)) tellPage({ restart: "memory_full" });
    }
    post(message, ...more);
  };

  // JupyterLite sets this as soon as it has Python, and would only write to its log.
  const onFatal = () => tellPage({ restart: "crashed" });
  Object.defineProperty(pyodide._api, "on_fatal", { get: () => onFatal, set() {} });
}

function isMemoryFull(c) {
  const block = c._malloc(SPARE_BYTES);
  c._free(block);
  return block === 0;
}

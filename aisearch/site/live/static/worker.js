// Starts Python in the kernel's web worker. JupyterLite imports this module in place of Pyodide's.
//
// The worker and the page (kernel.js) send each other messages of the form { aisearch: {...} },
// which JupyterLite ignores.

const HOME = "/course"; // the folder that mirrors the student's files
const KEYBOARD_INTERRUPT = 2;
const LOOK_EVERY = 250; // milliseconds between two looks at the stop button
const FREE_WRITES = 300; // of one cell's printing; later ones are sent in batches
const MOST_CHARACTERS = 500_000; // that one cell prints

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
  const download = async (name) => (await fetched(address(`${name}.zip`))).arrayBuffer();
  const [pyodide, ...packages] = await Promise.all([
    loadRuntime(address, { indexURL, stdout, stderr }),
    ...index.first.map(download),
  ]);

  const unpack = (zip) => pyodide.unpackArchive(zip, "zip", { extractDir: index.folder });
  packages.forEach(unpack);
  const fetchPackage = (name) => {
    const zip = downloadAtOnce(address(`${name}.zip`));
    if (zip) unpack(zip);
    return Boolean(zip);
  };
  pyodide.pyimport("aisearch.site.live.kernel").start(index.later, fetchPackage);

  connect(pyodide, await greeting);
  return pyodide;
}

async function loadRuntime(address, options) {
  // Pyodide asks for its machine code by a fixed name. Our file is that code, compressed.
  const machineCode = fetched(address("pyodide.bin"));
  const usualFetch = self.fetch.bind(self);
  self.fetch = async (url, ...more) => {
    if (!String(url).endsWith("pyodide.asm.wasm")) return usualFetch(url, ...more);
    const stream = (await machineCode).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  };
  const [loader, module] = await Promise.all([
    import(address("pyodide.js")),
    import(address("pyodide.asm.js")),
    machineCode,
  ]);
  return loader.loadPyodide({
    ...options,
    createPyodideModule: module.default,
    stdLibURL: address("stdlib.zip"),
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  });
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

function onPage(listener) {
  self.addEventListener("message", ({ data }) => data?.aisearch && listener(data.aisearch));
}

// Resolves to all that the page has sent, once that includes its answer.
function greetPage() {
  const messages = [];
  tellPage({ hello: true });
  return new Promise((resolve) => {
    onPage((message) => {
      if (!messages.isRead) messages.push(message);
      if (message.folder !== undefined) resolve(messages);
    });
  });
}

function connect(pyodide, earlyMessages) {
  const files = new Files(pyodide.FS);
  const printing = new Printing();
  const stop = new StopButton();
  const receive = (message) => {
    if (message.file) files.receive(message.file);
    if (message.stopAddress) stop.watch(message.stopAddress);
    if (message.tooMuchOutput) printing.lastWords = message.tooMuchOutput;
    if (message.folder !== undefined) files.enter(message.folder);
  };
  earlyMessages.splice(0).forEach(receive);
  earlyMessages.isRead = true;
  onPage(receive);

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
    }
    post(message, ...more);
  };

  // JupyterLite sets this as soon as it has Python, and would only write to its log.
  const onFatal = () => tellPage({ crashed: true });
  Object.defineProperty(pyodide._api, "on_fatal", { get: () => onFatal, set() {} });
}

// A busy worker gets no messages, and shared memory needs headers that a static host does not send.
// But the worker can see whether an address of the page's is still valid. The button revokes it.
class StopButton {
  address = null;

  watch(address) {
    this.address = downloadAtOnce(address) ? address : null;
  }

  wasPressed() {
    if (!this.address || downloadAtOnce(this.address)) return false;
    this.address = null;
    return true;
  }
}

// A message for each word of an endless loop would leave the page no time for the stop button.
class Printing {
  waiting = null;
  writes = 0;
  characters = 0;
  lastWords = "";

  begin() {
    this.writes = 0;
    this.characters = 0;
  }

  write(message) {
    if (this.characters > MOST_CHARACTERS) return;
    const { bundle } = message._kernelMessage;
    const room = MOST_CHARACTERS - this.characters;
    this.writes += 1;
    this.characters += bundle.text.length;
    if (bundle.text.length > room) bundle.text = `${bundle.text.slice(0, room)}\n${this.lastWords}\n`;

    const batch = this.waiting?._kernelMessage.bundle;
    if (batch?.name === bundle.name) {
      batch.text += bundle.text;
    } else {
      this.flush();
      this.waiting = message;
    }
    if (this.writes <= FREE_WRITES) this.flush();
  }

  flush() {
    if (this.waiting) post(this.waiting);
    this.waiting = null;
  }
}

// Python has a file system of its own, in memory. This keeps it the same as the page's files.
class Files {
  known = new Map(); // each file's time of change, as it was when the page last knew of it

  constructor(FS) {
    this.FS = FS;
    FS.mkdirTree(HOME);
  }

  enter(folder) {
    this.FS.mkdirTree(`${HOME}/${folder}`);
    this.FS.chdir(`${HOME}/${folder}`);
  }

  // A file without bytes has been deleted.
  receive({ path, bytes }) {
    const place = `${HOME}/${path}`;
    if (bytes) {
      this.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
      this.FS.writeFile(place, bytes);
      this.known.set(path, this.stamp(place));
    } else if (this.known.delete(path) && this.FS.analyzePath(place).exists) {
      this.FS.unlink(place);
    }
  }

  sendChanges() {
    const present = new Map(this.stamps(HOME));
    for (const [path, stamp] of present) {
      if (this.known.get(path) === stamp) continue;
      tellPage({ file: { path, bytes: this.FS.readFile(`${HOME}/${path}`) } });
    }
    for (const path of this.known.keys()) {
      if (!present.has(path)) tellPage({ file: { path } });
    }
    this.known = present;
  }

  stamp(place) {
    const { mtime, size } = this.FS.stat(place);
    return `${mtime.getTime()} ${size}`;
  }

  *stamps(folder) {
    for (const name of this.FS.readdir(folder)) {
      if (name.startsWith(".") || name === "__pycache__") continue;
      const place = `${folder}/${name}`;
      const { mode } = this.FS.lstat(place);
      if (this.FS.isDir(mode)) yield* this.stamps(place);
      if (this.FS.isFile(mode)) yield [place.slice(HOME.length + 1), this.stamp(place)];
    }
  }
}

// The page's side of the kernel: its files, its stop button, and what happens if it fails.

const PATIENCE = 3000; // milliseconds that Python has to heed the stop button

let kernelWorker = null;
let stopAddress = null;
const tellKernel = (message) => kernelWorker?.postMessage({ aisearch: message });
const session = () => jupyterapp.shell.currentWidget.sessionContext;
// Every tab of this course hears of a changed file. Another course on this host has another name.
const changedFiles = new BroadcastChannel(`aisearch ${LIVE.pathname}`);
let writing = Promise.resolve(); // of the files that Python has written
let pathFromPython = null; // of the one that is being stored just now

// JupyterLite keeps its worker to itself, so we meet each worker as it is made.
function meetWorkers() {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data?.aisearch && hear(this, data.aisearch));
    }
  };
}

function hear(worker, message) {
  if (message.hello) answerKernel(worker).catch(showFailure);
  if (message.failed) showFailure(message.failed);
  if (message.restart && worker === kernelWorker) restart(message.restart);
  if (message.file) writing = writing.then(() => storeFromPython(message.file));
}

function showFailure(error) {
  notice("kernel", say("python_failed", { error }));
}

async function answerKernel(worker) {
  kernelWorker = worker;
  renewStopAddress();
  await Promise.all((await filesForPython()).map(sendFile));
  const folder = folderOf(jupyterapp.shell.currentWidget?.context?.path ?? PATH);
  tellKernel({ folder, tooMuchOutput: say("too_much_output") });
}

// Files

async function sendFile(path) {
  if (NOT_FOR_PYTHON.test(path) || !kernelWorker) return;
  const found = await exists(path);
  if (found?.type === "directory") return;
  const bytes = found ? await readBytes(path) : null;
  tellKernel({ file: { path, bytes } });
}

function shareChangedFiles() {
  changedFiles.onmessage = ({ data }) => sendFile(data);
  contents().fileChanged.connect((_, { oldValue, newValue }) => {
    for (const path of [oldValue?.path, newValue?.path].filter(Boolean)) {
      changedFiles.postMessage(path);
      if (path !== pathFromPython) sendFile(path);
    }
  });
}

async function storeFromPython({ path, bytes }) {
  const name = nameOf(path);
  pathFromPython = path;
  try {
    if (bytes) {
      const buttons = [button("download", () => download(name, bytes))];
      notice("file", say("written", { name }), { buttons });
      await writeBytes(path, bytes);
    } else {
      await contents().delete(path);
    }
  } catch (error) {
    notice("error", say("action_failed", { error: error.message }));
  }
  pathFromPython = null;
}

// Stopping. worker/stop.js says why an address serves as the signal.

function renewStopAddress() {
  URL.revokeObjectURL(stopAddress);
  stopAddress = URL.createObjectURL(new Blob(["run"]));
  tellKernel({ stopAddress });
}

// JupyterLite's own stop button only drops the cells that are still waiting.
function makeStopButtonStop(kernel) {
  const dropWaitingCells = kernel.interrupt.bind(kernel);
  kernel.interrupt = async () => {
    await dropWaitingCells();
    if (kernel.status !== "busy") return;
    renewStopAddress();
    // Code can swallow the interrupt, or be within one long operation.
    const timer = setTimeout(() => restart("restarted"), PATIENCE);
    const onStatus = () => {
      clearTimeout(timer);
      kernel.statusChanged.disconnect(onStatus);
    };
    kernel.statusChanged.connect(onStatus);
  };
}

function restart(reason) {
  kernelWorker = null;
  notice("kernel", say(reason));
  session().restartKernel();
}

function followKernels(sessionContext) {
  const follow = (kernel) => kernel && makeStopButtonStop(kernel);
  follow(sessionContext.session?.kernel);
  sessionContext.kernelChanged.connect((_, { newValue }) => follow(newValue));
}

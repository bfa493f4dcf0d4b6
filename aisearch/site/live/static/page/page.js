// Puts the other modules to work, once JupyterLite has made its application.

const NOTICE_SEEN = `aisearch notice ${LIVE.pathname}`;

function prepareBrowser() {
  // With certain headers the kernel would work in another way. So it is the same on every host.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });

  // A browser must ask whether these have changed, or it would show last week's course for days.
  const usualFetch = window.fetch.bind(window);
  window.fetch = (resource, options) => usualFetch(resource, { cache: "no-cache", ...options });

  const usualOpen = window.open.bind(window);
  window.open = (address, ...more) => usualOpen(directAddress(address ?? ""), ...more);
  meetWorkers();
}

// JupyterLite opens "tree?path=…". Not every host leads that to the page in the folder "tree", and
// for a notebook that page would only load and then go on to another.
function directAddress(address) {
  const url = new URL(address, location.href);
  const [, app] = url.href.replace(LIVE.href, "").match(/^(notebooks|tree|edit)\/?(\?|$)/) ?? [];
  if (!app) return address;
  const page = isNotebook(url.searchParams.get("path") ?? "") ? "notebooks" : app;
  return `${LIVE}${page}/index.html${url.search}`;
}

function onApplication(listener) {
  const set = (value) => {
    Object.defineProperty(window, "jupyterapp", { value });
    listener(value);
  };
  Object.defineProperty(window, "jupyterapp", { configurable: true, set });
}

async function begin(app) {
  distrustUploads();
  shareChangedFiles();
  await app.started;
  const index = `${LANGUAGE}/index.ipynb`;
  if (await exists(index)) barRow.prepend(link("contents", notebookPage(index)));
  const widget = await currentWidget(app.shell);
  if (QUERY.has("folder")) {
    await app.restored;
    app.commands.execute("filebrowser:go-to-path", { path: PATH });
  }
  if (!widget.context) return; // this is the list of files
  await widget.context.ready;
  if (isNotebook(widget.context.path)) await beginNotebook(app, widget);
}

async function currentWidget(shell) {
  while (!shell.currentWidget) await new Promise((resolve) => setTimeout(resolve, 50));
  return shell.currentWidget;
}

function link(key, href) {
  return element("a", { href, target: "_blank" }, say(key));
}

async function beginNotebook(app, { context, sessionContext }) {
  followKernels(sessionContext);
  const status = element("span", { className: "ais-status" });
  const saver = new Saver(context, status);
  const picker = element("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files;
    picker.value = "";
    upload(file, saver).catch((error) => notice("error", error.message));
  };
  const name = element("b", {}, nameOf(context.path));
  context.pathChanged.connect(() => (name.textContent = nameOf(context.path)));
  barRow.append(
    link("files", folderPage(folderOf(context.path))),
    name,
    status,
    button("download", () => downloadNotebook(context)),
    button("upload", () => picker.click()),
    picker,
  );

  // The menu's own Download would put the folders into the file's name.
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = async (command, ...more) => {
    if (command === "docmanager:download") return downloadNotebook(context);
    return execute(command, ...more);
  };

  showToldCopy();
  if (!localStorage.getItem(NOTICE_SEEN)) {
    const onClose = () => localStorage.setItem(NOTICE_SEEN, "yes");
    notice("storage", say("lives_here"), { onClose });
  }

  const published = await publishedNotebook(context.path);
  if (!published) return; // the student has made this notebook
  const freshCopy = () => button("fresh_copy", () => takeFreshCopy(saver));
  barRow.append(freshCopy());
  const version = context.model.getMetadata("aisearch_live")?.version;
  if (version && version !== published.metadata.aisearch_live.version) {
    notice("newer", say("newer"), { buttons: [freshCopy()] });
  }
}

document.addEventListener("DOMContentLoaded", showBar);
if (location.protocol === "file:") {
  notice("error", say("needs_server"));
} else {
  prepareBrowser();
  onApplication(begin);
}

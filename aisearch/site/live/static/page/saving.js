// Keeping the open notebook: saving it, downloading it, and replacing it without any loss.
//
// A notebook is stored in the browser only once the student has changed it. Until then each visit
// opens the site's, which may be newer. After that the student's own is always the one that opens.

const SAVE_WITHIN = 700; // milliseconds after an edit
const OUTPUTS_WITHIN = 5000; // the same for outputs, which are larger and can be made again

// What the student has made of the cells: their text, and what was drawn or played in widgets.
function workIn(cells) {
  const work = (cell) => [[cell.source].flat().join(""), cell.metadata?.aisearch_changes];
  return JSON.stringify(cells.map(work));
}

class Saver {
  timer = null;
  due = Infinity;
  isClosed = false;

  constructor(context, status) {
    this.context = context;
    this.status = status;
    this.savedWork = this.work();
    this.isEdited = false;
    context.model.contentChanged.connect(() => this.onChange());
    context.model.stateChanged.connect(() => this.onChange());
    // The tab may be about to close.
    document.addEventListener("visibilitychange", () => document.hidden && this.saveChanges());
  }

  work() {
    const cells = this.context.model.sharedModel.cells;
    return workIn(cells.map((cell) => ({ source: cell.getSource(), metadata: cell.getMetadata() })));
  }

  onChange() {
    if (this.context.model.dirty) this.lookSoon(SAVE_WITHIN);
  }

  lookSoon(delay) {
    if (Date.now() + delay >= this.due) return;
    clearTimeout(this.timer);
    this.due = Date.now() + delay;
    this.timer = setTimeout(() => this.look(), delay);
  }

  look() {
    this.due = Infinity;
    const hasOnlyOutputs = this.isEdited && this.work() === this.savedWork;
    const sinceSaving = Date.now() - this.savedAt;
    if (hasOnlyOutputs && sinceSaving < OUTPUTS_WITHIN) {
      this.lookSoon(OUTPUTS_WITHIN - sinceSaving);
    } else {
      this.saveChanges();
    }
  }

  // One saving follows another, since JupyterLab would take an overlap for a second tab's edit.
  saveChanges() {
    this.saving = Promise.resolve(this.saving).then(() => this.saveOnce());
    return this.saving;
  }

  async saveOnce() {
    if (this.isClosed) return;
    const work = this.work();
    const isNewWork = work !== this.savedWork;
    if (!isNewWork && !this.isEdited) {
      this.context.model.dirty = false; // so that the browser does not ask before it leaves
      return;
    }
    if (!isNewWork && !this.context.model.dirty) return;
    this.isEdited = true;
    try {
      await this.keepOtherTabsWork();
      await this.context.save();
      this.savedWork = work;
      this.status.textContent = say("saved");
      // Saving marks the notebook as clean, even if it has been typed in meanwhile.
      if (this.work() !== work) this.lookSoon(SAVE_WITHIN);
    } catch {
      this.status.textContent = say("not_saved");
    }
    this.savedAt = Date.now();
  }

  // JupyterLab asks whether to overwrite it, and the next Enter that is typed would say yes.
  async keepOtherTabsWork() {
    const { path, contentsModel } = this.context;
    const storedAt = (await exists(path))?.last_modified;
    if (storedAt === contentsModel.last_modified || storedAt === this.keptAt) return;
    this.keptAt = storedAt;
    tellOfCopy(await setAside(path));
    showToldCopy();
  }

  // Saves for the last time, before the notebook's file is replaced.
  async close() {
    await this.saveChanges();
    if (this.work() !== this.savedWork) throw new Error(say("not_saved"));
  }

  leaveFor(path) {
    this.isClosed = true;
    this.context.model.dirty = false;
    location.href = notebookPage(path);
  }
}

function downloadNotebook(context) {
  const notebook = context.model.toJSON();
  // An installed JupyterLab, and the teacher's grading, know the kernel by this name.
  notebook.metadata.kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  download(nameOf(context.path), JSON.stringify(notebook, null, 1));
}

// Copies a file that is about to be replaced, unless it is just the site's. Returns the copy's name.
async function setAside(path) {
  if (!(await exists(path))) return "";
  const bytes = await readBytes(path);
  const time = new Date().toLocaleString("sv").replaceAll(":", "-"); // 2026-09-01 14-30-05
  const copy = path.replace(/(\.[^./]*)?$/, ` (${say("earlier")} ${time})$1`);
  if (!isNotebook(path)) {
    await writeBytes(copy, bytes);
    return nameOf(copy);
  }
  const notebook = JSON.parse(new TextDecoder().decode(bytes));
  const published = await publishedNotebook(path);
  if (published && workIn(published.cells) === workIn(notebook.cells)) return "";
  await writeNotebook(copy, notebook);
  return nameOf(copy);
}

// The notice is shown by the page that opens next.
function tellOfCopy(name) {
  if (name) sessionStorage.setItem("aisearch set aside", name);
}

function showToldCopy() {
  const name = sessionStorage.getItem("aisearch set aside");
  sessionStorage.removeItem("aisearch set aside");
  if (name) notice("copy", say("set_aside", { name }));
}

async function takeFreshCopy(saver) {
  const { path } = saver.context;
  await saver.close();
  tellOfCopy(await setAside(path));
  await contents().delete(path); // which uncovers the site's own
  saver.leaveFor(path);
}

async function upload(file, saver) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let path = within(folderOf(saver.context.path), file.name);
  if (!isNotebook(file.name)) {
    tellOfCopy(await setAside(path));
    await writeBytes(path, bytes);
    notice("file", say("uploaded", { name: file.name }));
    showToldCopy();
    return;
  }

  let notebook;
  try {
    notebook = untrustedNotebook(bytes);
  } catch {
    throw new Error(say("not_a_notebook", { name: file.name }));
  }
  // A notebook from this course goes to its own place, whatever the file has been named since.
  const ownPath = String(notebook.metadata?.aisearch_live?.path);
  if (isNotebook(ownPath) && (await exists(ownPath))) path = ownPath;
  await saver.close();
  tellOfCopy(await setAside(path));
  await writeNotebook(path, notebook);
  saver.leaveFor(path);
}

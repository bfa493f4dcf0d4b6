// Living in a notebook, or another program's page: its keys, its window and its saved outputs.

// Esc, Shift+Enter and Ctrl+S mean the same in our widgets as in the rest of the notebook.
const isNotebooksKey = ({ key, shiftKey, ctrlKey, metaKey }) =>
  key === "Escape" || (key === "Enter" && shiftKey) || (key.toLowerCase() === "s" && (ctrlKey || metaKey));

// Some front ends put outputs in a shadow tree, whose events name only the tree's host.
const targetOf = (event) => event.composedPath()[0];

// No other key leaves `root`. In JupyterLab a stray x or dd would cut or delete its cell.
function keepKeys(root, signal) {
  const keep = (event) => isNotebooksKey(event) || event.stopPropagation();
  root.tabIndex = -1; // so that a click anywhere in it gives it the keys
  root.addEventListener("keydown", keep, { signal });

  // When the control with the focus goes away, or in full screen, a key can be sent to the page.
  let inUse = false;
  for (const type of ["focusin", "pointerdown"]) {
    window.addEventListener(type, (event) => (inUse = root.contains(targetOf(event))), { capture: true, signal });
  }
  window.addEventListener("keydown", (event) => {
    const target = targetOf(event);
    const strayed = root.matches(":fullscreen") ? !root.contains(target) : inUse && target === document.body;
    if (!strayed || isNotebooksKey(event)) return;
    event.stopPropagation();
    root.focus({ preventScroll: true });
    if (!root.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }, { capture: true, signal });
}

// In VS Code and Colab an output lies in a frame as tall as all the outputs, so 100vh is no measure.
function measureWindow(element, signal) {
  const page = element.ownerDocument.defaultView;
  if (page === top) return;
  const measure = () => element.style.setProperty("--ais-window", `${Math.min(page.outerHeight, screen.availHeight) - 60}px`);
  page.addEventListener("resize", measure, { signal });
  measure();
}

// The output that follows a widget is its copy for a saved notebook, which is not wanted meanwhile.
function hideSavedCopy(name, signal) {
  const style = document.createElement("style");
  style.textContent = `.${name}, .jp-OutputArea-child:has(> * > .${name}) { display: none !important; }`;
  document.head.append(style);
  signal.addEventListener("abort", () => style.remove());
}

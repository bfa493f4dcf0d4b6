// What a box of ipywidgets controls needs from a script. This widget is the box's last child.

// ipywidgets ties no slider to its label, so a screen reader would announce it without a name.
function nameSliders(root) {
  for (const slider of root.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  }
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    hideSavedCopy(model.get("copy_name"), life.signal);
    el.classList.add("ais-panel-script");
    el.innerHTML = "<p></p>";
    el.firstChild.textContent = model.get("needs_kernel");
    // The box is known only once this is on the page.
    const appearing = new ResizeObserver(() => {
      const root = el.closest(".ais-widget");
      if (!root) return;
      appearing.disconnect();
      keepKeys(root, life.signal);
      measureWindow(root, life.signal);
      nameSliders(root);
      root.addEventListener("focusin", () => nameSliders(root), { signal: life.signal });
    });
    appearing.observe(el);
    return () => (appearing.disconnect(), life.abort());
  },
};

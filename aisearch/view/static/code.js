// Python code behind a button, with another button that copies it.

export default {
  render({ model, el }) {
    el.innerHTML = model.get("frame");
    const [code, copy] = [el.querySelector("pre"), el.querySelector("button")];
    const show = () => {
      code.textContent = model.get("code");
      copy.textContent = copy.dataset.before;
      el.style.visibility = code.textContent ? "" : "hidden";
    };
    model.on("change:code", show);
    show();
    copy.addEventListener("click", async () => {
      getSelection().selectAllChildren(code); // for Ctrl+C, where a page may not write to the clipboard
      if (await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false)) {
        copy.textContent = copy.dataset.after;
      }
    });
  },
};

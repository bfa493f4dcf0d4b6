// A picture whose parts can be clicked. Python is told which, and sends the next picture.

export default {
  render({ model, el }) {
    const show = () => (el.innerHTML = model.get("picture"));
    model.on("change:picture", show);
    show();
    el.addEventListener("click", (event) => {
      const key = event.target.closest("[data-key]")?.dataset.key;
      if (key) model.send(key);
    });
  },
};

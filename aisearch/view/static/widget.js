// The host in a notebook. The position lives in the widget's model, linked to the controls.

export default {
  render({ model, el }) {
    const set = (values) => {
      for (const name in values) model.set(name, values[name]);
      model.save_changes();
    };
    const film = JSON.parse(model.get("film"));
    const life = new AbortController();
    const stage = new Stage(el, film, {
      position: () => model.get("value"),
      byLine: () => model.get("by_line"),
      go: (value) => set({ playing: false, value }),
      togglePlay: () => set({ playing: !model.get("playing") }),
    }, life.signal);

    // ipywidgets has no way to name these two controls.
    const name = () => {
      for (const [selector, words] of [[".widget-play button", film.words.play], [".noUi-handle", film.words.slider]]) {
        const control = stage.player?.querySelector(selector);
        for (const attribute of ["title", "aria-label"]) control?.setAttribute(attribute, words);
      }
    };
    for (const type of ["pointerover", "focusin"]) {
      window.addEventListener(type, (event) => stage.player?.contains(event.target) && name(), { signal: life.signal });
    }

    // Several changes in a row make one picture.
    let waiting = 0;
    const show = () => {
      cancelAnimationFrame(waiting);
      waiting = requestAnimationFrame(() => stage.show());
    };
    model.on("change:value", show);
    model.on("change:by_line", show);
    return () => life.abort();
  },
};

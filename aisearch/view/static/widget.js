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

    // ipywidgets has no way to name these controls, and may make them after the stage.
    const names = { ".widget-play button": "play", ".noUi-handle": "slider", ".widget-dropdown select": "speed" };
    const name = () => {
      for (const selector in names) {
        const control = stage.player?.querySelector(selector);
        for (const attribute of ["title", "aria-label"]) control?.setAttribute(attribute, film.words[names[selector]]);
      }
      for (const button of stage.player?.querySelectorAll(".ais-controls > button") ?? []) button.ariaLabel = button.title;
    };
    const appearing = new ResizeObserver(name);
    appearing.observe(el);
    life.signal.addEventListener("abort", () => appearing.disconnect());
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

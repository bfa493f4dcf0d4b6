// ipywidgets ties no slider to its label, so a screen reader would announce it without a name.

export default {
  render({ el }) {
    const name = () => {
      for (const slider of el.parentElement?.querySelectorAll(".widget-slider") ?? []) {
        const label = slider.querySelector(".widget-label").textContent;
        slider.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
      }
    };
    el.style.cssText = "position: absolute; width: 1px; height: 1px";
    const appearing = new ResizeObserver(name);
    appearing.observe(el);
    window.addEventListener("focusin", name);
    return () => (appearing.disconnect(), window.removeEventListener("focusin", name));
  },
};

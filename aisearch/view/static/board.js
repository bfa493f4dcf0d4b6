// A picture whose parts can be clicked, or chosen with the arrow keys and Enter.
// Python is told which, and sends the next picture.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(part) {
  const { x, y, width, height } = part.getBBox();
  return [x + width / 2, y + height / 2];
}

export default {
  render({ model, el }) {
    let spot = null; // of the keyboard's cursor, which outlasts the picture
    const parts = () => [...el.querySelectorAll('[data-key]:not([data-key=""])')];
    const nearest = (way) => {
      const scored = parts().map((part) => {
        const [dx, dy] = centre(part).map((at, n) => at - spot[n]);
        const ahead = !way || dx * way[0] + dy * way[1] > 1;
        return [ahead ? Math.hypot(dx, dy) : Infinity, part];
      });
      return scored.filter(([gap]) => gap < Infinity).sort(([a], [b]) => a - b)[0]?.[1];
    };
    const point = (part) => {
      if (!part) return;
      el.querySelector(".ais-cursor")?.classList.remove("ais-cursor");
      part.classList.add("ais-cursor");
      spot = centre(part);
    };
    const show = () => {
      el.innerHTML = model.get("picture");
      if (parts().length) el.tabIndex = 0;
      el.setAttribute("role", el.tabIndex === 0 ? "application" : "img");
      el.setAttribute("aria-label", model.get("label"));
      if (spot) point(nearest());
    };
    model.on("change:picture", show);
    show();
    el.addEventListener("click", (event) => {
      const key = event.target.closest("[data-key]")?.dataset.key;
      if (key) model.send(key);
    });
    el.addEventListener("focus", () => spot || point(parts()[parts().length >> 1]));
    el.addEventListener("keydown", (event) => {
      const chooses = (event.key === "Enter" && !event.shiftKey) || event.key === " ";
      if (!spot || !(chooses || WAYS[event.key])) return;
      event.preventDefault();
      if (!chooses) point(nearest(WAYS[event.key]));
      else if (nearest()) model.send(nearest().dataset.key);
    });
  },
};

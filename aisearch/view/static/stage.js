// The whole picture, and the keys and buttons that move it.
// The host keeps the position: it has position(), byLine(), go(position) and togglePlay().

const KEYS = {
  ArrowLeft: "back", PageUp: "back", // a presenter's remote sends the page keys
  ArrowRight: "forward", PageDown: "forward",
  Home: "first", End: "last", " ": "play", f: "full_screen", F: "full_screen",
  "+": "zoom_in", "=": "zoom_in", "-": "zoom_out", 0: "fit", Escape: "unselect",
  "]": "next_node", "[": "previous_node", Enter: "choose",
};
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }; // with Shift

class Stage {
  constructor(element, film, host, signal) {
    Object.assign(this, { element, film, host });
    element.innerHTML = film.html;
    element.tabIndex = 0;
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", film.words.stage);
    element.classList.add("mathjax_ignore", "tex2jax_ignore");
    this.panes = [...element.querySelectorAll(".ais-pane")].map(
      (pane, n) => new Pane(pane, film.scenes[n], film, () => this.matchLegend(), () => this.answered()),
    );
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(element);
    signal?.addEventListener("abort", () => observer.disconnect());
    // The controls are the stage's siblings, and may come later. So listen above them all,
    // which also puts these keys ahead of JupyterLab's shortcuts.
    window.addEventListener("keydown", (event) => this.key(event), { capture: true, signal });
    window.addEventListener("click", (event) => this.click(event), { capture: true, signal });
    window.addEventListener("change", (event) => this.chosen(event), { capture: true, signal });
    this.show();
  }

  get player() {
    return this.element.closest(".ais-player");
  }

  get cameras() {
    return this.panes.flatMap((pane) => pane.drawings.map((drawing) => drawing.camera));
  }

  find(name) {
    return part(this, name);
  }

  last() {
    return (this.host.byLine() ? this.film.lines : this.film.stepEnds).length - 1;
  }

  positionOf(step) {
    return this.host.byLine() ? this.film.stepEnds[step] : step;
  }

  resize() {
    if (!this.element.clientWidth) return;
    this.panes.forEach((pane) => pane.resize());
    for (const isTree of [true, false]) {
      const alike = this.cameras.filter((camera) => camera.room && camera.isTree === isTree);
      for (const camera of alike) camera.cap = Math.max(camera.natural, Math.min(...alike.map((c) => c.whole)));
    }
    this.show();
  }

  show() {
    const position = clamp(this.host.position(), 0, this.last());
    const follow = this.find("follow").getAttribute("aria-pressed") === "true";
    this.player?.classList.toggle("ais-predicting", this.film.predict);
    this.element.dataset.position = position;
    this.element.classList.toggle("ais-ended", position === this.last());
    this.element.classList.toggle("ais-by-line", this.host.byLine());
    this.panes.forEach((pane, n) => {
      const frames = this.host.byLine() ? pane.scene.lines : pane.scene.steps;
      const index = this.host.byLine() ? this.film.lines[position][n + 1] : Math.min(position, frames.length - 1);
      const [frame, since] = [frameOf(frames[index]), index ? frames[index - 1][0] : -1];
      this.light(frame, pane.scene.lines.slice(since + 1, frame.time + 1).map(frameOf));
      pane.show(frame, since, follow);
    });
    const fork = this.positionOf(this.film.fork);
    const slider = this.player?.querySelector(".ais-slider");
    slider?.classList.toggle("ais-forked", this.film.fork !== null && fork <= this.last());
    slider?.style.setProperty("--ais-fork", fork / this.last());
  }

  // The line that is at work now, and more faintly those that ran since the frame before.
  light(frame, ran) {
    const algorithm = this.find("algorithm");
    if (!algorithm) return;
    for (const [field, selector] of [["mark", "mark"], ["line", "line"], ["box", "key"]]) {
      for (const row of algorithm.querySelectorAll(`[data-${selector}]`)) {
        const is = (moment) => moment[field] !== "" && String(moment[field]) === row.dataset[selector];
        row.dataset.role = is(frame) ? "now" : ran.some(is) ? "ran" : "plain";
      }
    }
    const line = algorithm.querySelector('.ais-code[data-role="now"]');
    if (line && algorithm.dataset.view === "source") {
      const view = line.parentElement;
      view.scrollTop = line.offsetTop - 3 * line.offsetHeight;
    }
  }

  // The next step is shown once each run's question has its answer.
  answered() {
    if (this.panes.some((pane) => pane.quiz.open)) this.show();
    else this.act("forward");
  }

  matchLegend() {
    this.find("legend").classList.toggle("ais-far", this.cameras.every((c) => !c.room || (c.far && c.isTree)));
  }

  key(event) {
    const { target, key } = event;
    if (!this.player?.contains(target) || event.ctrlKey || event.altKey || event.metaKey) return;
    this.byMouse = false;
    // Left to JupyterLab, a stray x or dd would cut or delete the player's cell.
    if (key.length === 1) event.stopPropagation();
    if (event.shiftKey && PANS[key] && target === this.element) {
      event.preventDefault(), event.stopPropagation();
      return this.cameras.forEach((camera) => camera.pan(...PANS[key]));
    }
    const presses = key === " " || key === "Enter";
    if (key === "Enter" && (event.shiftKey || target !== this.element || !this.film.predict)) return;
    if (!KEYS[key] || target.closest("select") || (presses && target.closest("button"))) return;
    if (key !== "Escape") event.preventDefault(), event.stopPropagation();
    this.act(KEYS[key]);
  }

  // A menu keeps the focus, and would take the arrow keys.
  chosen(event) {
    if (this.byMouse && this.player?.contains(event.target)) this.element.focus({ preventScroll: true });
  }

  click(event) {
    if (!this.player?.contains(event.target)) return;
    this.byMouse ||= event.detail > 0;
    const button = event.target.closest("button");
    const action = button?.className.match(/ais-(\w+)/)?.[1];
    if (action) this.act(action, button);
    // After a mouse click the keys should work, and space should mean play.
    if (event.detail && !event.target.closest("select")) this.element.focus({ preventScroll: true });
  }

  act(action, button) {
    const go = (position) => this.host.go(clamp(position, 0, this.last()));
    const { cameras } = this;
    const toggle = () => {
      const pressed = button.getAttribute("aria-pressed") !== "true";
      button.setAttribute("aria-pressed", pressed);
      return pressed;
    };
    // One of the two drawings must stay.
    const switchDrawing = (other) => {
      if (!toggle()) this.find(`show_${other}`).setAttribute("aria-pressed", true);
      const on = ["tree", "map"].filter((name) => this.find(`show_${name}`).ariaPressed === "true");
      this.element.firstChild.dataset.show = on.join(" ");
      this.resize();
    };
    const whole = this.player.closest(".ais-explorer") ?? this.player;
    ({
      first: () => go(0),
      back: () => go(this.host.position() - 1),
      forward: () => go(this.host.position() + 1),
      last: () => go(this.last()),
      fork: () => go(this.positionOf(this.film.fork)),
      play: () => this.host.togglePlay(),
      full_screen: () => (document.fullscreenElement ? document.exitFullscreen() : whole.requestFullscreen()),
      show_tree: () => switchDrawing("map"),
      show_map: () => switchDrawing("tree"),
      next_node: () => this.panes.forEach((pane) => pane.selectNext(1)),
      previous_node: () => this.panes.forEach((pane) => pane.selectNext(-1)),
      choose: () => this.panes.forEach((pane) => pane.quiz.answer(pane.selected)),
      unselect: () => this.panes.forEach((pane) => pane.select(null)),
      zoom_in: () => cameras.forEach((camera) => camera.zoom(1.6)),
      zoom_out: () => cameras.forEach((camera) => camera.zoom(1 / 1.6)),
      fit: () => cameras.forEach((camera) => camera.fit()),
      duplicates: () => this.element.classList.toggle("ais-show-duplicates", toggle()),
      follow: () => (toggle(), this.show()),
      tab: () => {
        const open = toggle(); // the open tab folds the panel away, to leave the tree more room
        for (const tab of button.parentElement.children) tab.setAttribute("aria-pressed", open && tab === button);
        this.find("algorithm").dataset.view = open ? button.dataset.view : "folded";
        this.resize();
      },
    })[action]?.();
  }
}

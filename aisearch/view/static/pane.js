// One run: its tree, narration and tables. It shows, hides and restyles, and knows no algorithm.

const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const frameOf = ([time, step, text, mark, box, line, focus, counts]) =>
  ({ time, step, text, mark, box, line, focus, counts });

class Pane {
  constructor(element, scene, film, cameraMoved) {
    this.element = element;
    this.scene = scene;
    this.words = film.words;
    this.tree = this.find("tree");
    this.items = [...element.querySelectorAll(".ais-world > g > g")];
    this.roles = this.items.map(() => "");
    this.camera = new Camera(this.tree, scene, film.readable, cameraMoved);
    this.tables = [...element.querySelectorAll(".ais-table")].map(
      (table) => new Table(table, scene.tables[table.dataset.table], scene.places),
    );
    element.addEventListener("pointerover", (event) => this.hover(event.target));
    element.addEventListener("pointerleave", () => this.hover(element));
    element.addEventListener("click", (event) => {
      if (this.camera.dragged && this.tree.contains(event.target)) return;
      const key = this.keyAt(event.target);
      this.select(key === this.selected ? null : key);
    });
  }

  find(name) {
    return this.element.querySelector(`.ais-${name}`);
  }

  resize() {
    this.camera.resize();
    this.tables.forEach((table) => table.resize());
  }

  // `since` is the time of the frame before: what came after it is marked as new.
  show(frame, since, follow) {
    this.scene.roles.forEach((roles, n) => {
      let role = "";
      for (const [from, name] of roles) if (from <= frame.time) role = name;
      if (role !== this.roles[n]) this.items[n].dataset.role = this.roles[n] = role;
    });
    this.find("counter").textContent = fill(this.scene.counter, frame);
    this.find("mark").textContent = frame.mark;
    this.find("words").textContent = frame.text;
    this.element.querySelectorAll(".ais-count").forEach((count, n) => {
      count.textContent = frame.counts[n].toLocaleString("en");
    });
    this.find("chips")?.replaceChildren(...this.chips(since, frame.time));
    this.camera.follow(follow ? this.scene.places[frame.focus] : null);
    if (this.selected) this.select(this.node(this.selected).dataset.role ? this.selected : null);
    this.tables.forEach((table) => table.show(since, frame.time));
  }

  chips(since, time) {
    return rowsAt(this.scene.tables.open, since, time).slice(0, 40).map(({ key, fresh }) => {
      const chip = make("span", fresh ? "ais-fresh" : "", key);
      chip.dataset.key = key;
      return chip;
    });
  }

  node(key) {
    return this.element.querySelector(`.ais-layer-nodes > [data-key="${key}"]`);
  }

  keyAt(target) {
    return Number(target.closest("[data-key]")?.dataset.key) || null;
  }

  mark(className, elements) {
    for (const old of this.element.querySelectorAll(`.${className}`)) old.classList.remove(className);
    for (const element of elements) element.classList.add(className);
  }

  hover(target) {
    const key = this.keyAt(target);
    const inTree = key && this.tree.contains(target);
    if (inTree) this.tables.forEach((table) => table.revealNode(key));
    this.mark("ais-hover", key ? this.element.querySelectorAll(`[data-key="${key}"]`) : []);
    // Without tables or a picture, this is the only place to read the state.
    const [number, , , state] = inTree ? this.scene.places[key][3] : [];
    this.find("tip").textContent = inTree ? `${number}: ${state}` : "";
  }

  select(key) {
    this.selected = key;
    const path = [];
    for (let at = key; at; at = this.scene.places[at][2]) path.push(at);
    const keys = new Set(path.reverse().map(String));
    this.mark("ais-traced", key ? this.items.filter((item) => keys.has(item.dataset.key)) : []);
    this.tree.classList.toggle("ais-tracing", Boolean(key));
    const hops = path.map((at, n) => (n ? `→ ${at} (${this.scene.places[at][3][2]})` : at));
    if (hops.length > 9) hops.splice(4, hops.length - 8, "→ …");
    this.find("trail").textContent = key ? fill(this.words.path, { node: key, path: hops.join(" ") }) : "";
  }
}

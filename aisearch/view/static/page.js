// The host in a saved page. The position lives in the page's own slider.

function unpacked(base64) {
  const bytes = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const stored = JSON.parse(document.getElementById("film").textContent);
const film = typeof stored === "string" ? await unpacked(stored) : stored;
const [slider, grain, speed, playButton] = [".ais-slider input", ".ais-grain", ".ais-speed", ".ais-play"]
  .map((selector) => document.querySelector(selector));
let timer = null;

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, speed.value) : null;
  playButton.setAttribute("aria-pressed", playing);
}

function moveTo(position) {
  slider.value = position;
  stage.show();
}

function advance() {
  moveTo(slider.valueAsNumber + 1);
  if (slider.valueAsNumber === stage.last()) setPlaying(false);
}

const stage = new Stage(document.querySelector(".ais-stage"), film, {
  position: () => slider.valueAsNumber,
  byLine: () => grain.selectedIndex === 1,
  go(position) {
    setPlaying(false);
    moveTo(position);
  },
  togglePlay() {
    setPlaying(!timer);
    if (timer && slider.valueAsNumber === stage.last()) moveTo(0);
    else if (timer) advance();
  },
});

slider.addEventListener("input", () => stage.show());
speed.addEventListener("change", () => setPlaying(Boolean(timer)));
grain.addEventListener("change", () => {
  const step = grain.selectedIndex ? slider.valueAsNumber : film.lines[slider.value][0];
  slider.max = stage.last();
  moveTo(stage.positionOf(step));
});
slider.form.addEventListener("submit", (event) => event.preventDefault());
if (window === top) stage.element.focus({ preventScroll: true }); // not when it is one of many in a lesson

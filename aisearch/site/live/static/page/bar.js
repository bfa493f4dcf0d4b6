// The bar at the top of each page: its links and buttons, and the notices under them.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const barRow = element("div", { className: "ais-row" });
const bar = element("header", { id: "ais-bar", lang: LANGUAGE }, barRow);

function showBar() {
  document.body.prepend(bar);
  const makeRoom = () => {
    document.body.style.setProperty("--ais-bar", `${bar.offsetHeight}px`);
    window.dispatchEvent(new Event("resize"));
  };
  new ResizeObserver(makeRoom).observe(bar);
}

// A failure of the action is shown, since a button that does nothing looks like lost work.
function button(key, action) {
  const onclick = async () => {
    try {
      await action();
    } catch (error) {
      notice("error", say("action_failed", { error: error.message }));
    }
  };
  return element("button", { onclick }, say(key));
}

// A notice takes the place of an earlier one of its kind.
function notice(kind, text, { buttons = [], onClose } = {}) {
  removeNotice(kind);
  const close = button("close", () => {
    removeNotice(kind);
    onClose?.();
  });
  const words = element("span", {}, text);
  const row = element("div", { className: "ais-notice", role: "status" }, words, ...buttons, close);
  row.dataset.kind = kind;
  bar.append(row);
}

function removeNotice(kind) {
  bar.querySelector(`[data-kind=${kind}]`)?.remove();
}

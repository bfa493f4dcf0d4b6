// Predict mode for one run: its questions, the answers given so far, and the score.

const MOST_BUTTONS = 24; // with more choices, the class clicks in the picture or the table

class Quiz {
  constructor(pane, questions, words, answered) {
    Object.assign(this, { pane, questions, words, answered });
    this.given = new Map(); // by step; only the first answer counts
    this.latest = new Map();
  }

  get open() {
    return Boolean(this.questions[this.step]) && this.waiting;
  }

  // Gives the narration: first the verdict on the question before, if that was answered.
  show(frame) {
    const [moved, hadFocus] = [frame.step !== this.step, this.pane.find("answers").contains(document.activeElement)];
    if (moved) this.waiting = true;
    this.step = frame.step;
    const [prompt, choices] = this.open ? this.questions[this.step] : [this.idle(), []];
    if (moved || !this.open) {
      this.pane.find("prompt").textContent = prompt;
      this.pane.find("answers").replaceChildren(...(choices.length > MOST_BUTTONS ? [] : choices.map(([key, label]) => {
        const button = make("button", "", label);
        Object.assign(button, { type: "button", onclick: () => this.answer(key) });
        return button;
      })));
      if (hadFocus) (this.pane.find("answers").firstChild ?? this.pane.element.closest(".ais-stage")).focus({ preventScroll: true });
    }
    const right = [...this.given.values()].filter(Boolean).length;
    this.pane.find("score").textContent = fill(this.words.score, { right, asked: this.given.size });
    const verdict = this.latest.get(this.waiting ? this.step - 1 : this.step);
    this.pane.find("narration").dataset.verdict = verdict?.kind ?? "";
    if (!verdict) return frame.text;
    return this.step === this.pane.scene.lastStep ? `${verdict.text} ${frame.text}` : verdict.text;
  }

  idle() {
    return this.waiting && this.step < this.pane.scene.steps.length - 1 ? this.words.onwards : "";
  }

  // Says whether `key` was one of the choices.
  answer(key) {
    const [, choices, answer, reason] = this.open ? this.questions[this.step] : ["", []];
    const [, , why] = choices.find(([choice]) => choice === key) ?? [];
    if (why === undefined) return false;
    const right = key === answer;
    if (!this.given.has(this.step)) this.given.set(this.step, right);
    const words = right ? [this.words.right, reason] : [this.words.wrong, why, reason];
    this.latest.set(this.step, { kind: right ? "right" : "wrong", text: words.filter(Boolean).join(" ") });
    this.waiting = false;
    this.answered();
    return true;
  }
}

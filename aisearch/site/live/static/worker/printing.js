// Passing on what a cell prints.
//
// A message for each word of an endless loop would leave the page no time for the stop button.

const FREE_WRITES = 300; // of one cell; its later ones are sent in batches
const MOST_CHARACTERS = 500_000; // that one cell prints

class Printing {
  waiting = null;
  writes = 0;
  characters = 0;
  lastWords = "";

  begin() {
    this.writes = 0;
    this.characters = 0;
  }

  write(message) {
    if (this.characters > MOST_CHARACTERS) return;
    const { bundle } = message._kernelMessage;
    const room = MOST_CHARACTERS - this.characters;
    this.writes += 1;
    this.characters += bundle.text.length;
    if (bundle.text.length > room) bundle.text = `${bundle.text.slice(0, room)}\n${this.lastWords}\n`;

    const batch = this.waiting?._kernelMessage.bundle;
    if (batch?.name === bundle.name) {
      batch.text += bundle.text;
    } else {
      this.flush();
      this.waiting = message;
    }
    if (this.writes <= FREE_WRITES) this.flush();
  }

  flush() {
    if (this.waiting) post(this.waiting);
    this.waiting = null;
  }
}

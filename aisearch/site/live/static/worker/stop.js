// Hearing the stop button while Python is busy.
//
// A busy worker gets no messages, and shared memory needs headers that a static host does not send.
// But the worker can see whether an address of the page's is still valid. The button revokes it.

const KEYBOARD_INTERRUPT = 2;
const LOOK_EVERY = 250; // milliseconds

class StopButton {
  address = null;

  watch(address) {
    this.address = downloadAtOnce(address) ? address : null;
  }

  wasPressed() {
    if (!this.address || downloadAtOnce(this.address)) return false;
    this.address = null;
    return true;
  }
}

// Which line of their secret a player is on. It follows the referee, and they may move it themselves.

import { on, send } from "./link.js";

let secret = null;
let followed = "";

export const cursor = {
  index: 0,

  /** Every line, counting across the cards. */
  get lines() {
    return secret?.cards.flatMap((card) => card.lines) ?? [];
  },

  /** Changes whenever there is something else to hear. */
  get place() {
    return secret ? `${secret.stamp} ${this.index}` : "";
  },

  /** For a message that asks to hear the line. */
  get wish() {
    return { stamp: secret.stamp, line: this.index };
  },

  /** For a press that is about one line of the card: the line that is meant. */
  onLine() {
    return secret ? { line: this.index } : {};
  },

  /** The referee is told, so that "found" means this line on every page. */
  moveTo(index) {
    this.index = index;
    send({ type: "point", ...this.wish });
  },

  /** To the next or the previous line that is yet to be found. */
  step(by) {
    const { lines } = this;
    const ahead = lines.map((_, steps) => (this.index + by * (steps + 1) + lines.length) % lines.length);
    const index = ahead.find((one) => !lines[one].how);
    if (index !== undefined) this.moveTo(index);
  },
};

on("state", ({ you }) => {
  secret = you?.secret ?? null;
  const current = Math.max(
    0,
    cursor.lines.findLastIndex((line) => line.current),
  );
  const latest = `${secret?.stamp} ${secret?.cards[0].kind} ${current}`;
  if (latest !== followed || cursor.lines[cursor.index]?.how) cursor.index = current;
  followed = latest;
});

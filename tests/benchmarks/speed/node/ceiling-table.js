// A room of the bare ASGI application, where any message pushes a frame to all five.

import { Client, NAMES, Table, numberAfter, randomText } from "./table.js";

const VERSION = Buffer.from("version=");
const ACTION = JSON.stringify({ action: "hit", padding: "x".repeat(120) });

class Listener extends Client {
  read(frame) {
    return numberAfter(frame, VERSION);
  }
}

export class CeilingTable extends Table {
  async open() {
    const path = `/${randomText()}?${this.options.frameBytes}`;
    this.players = NAMES.map(() => new Listener());
    for (const player of this.players) await player.connect(this.options.port, path);
  }

  nextAction() {
    return [this.players[this.players[0].version % NAMES.length], ACTION];
  }
}

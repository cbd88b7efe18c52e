// What the three contenders share: sockets, and timing an action until each has its frame.

import { randomBytes } from "node:crypto";
import WebSocket from "ws";

export const HOST = "127.0.0.1";
export const NAMES = ["pobi", "jason", "brown", "neo", "woni"];
export const BET = 100;
export const STALL_MS = 15_000;

export const traffic = { frames: 0, bytes: 0, pings: 0 };

export const moveAt = (score) => (score < 17 ? "hit" : "stay");
export const randomText = () => randomBytes(16).toString("hex");

/** The number that follows `marker`, found without decoding the frame. */
export function numberAfter(frame, marker) {
  const at = frame.indexOf(marker);
  if (at < 0) return null;
  return parseInt(frame.latin1Slice(at + marker.length, at + marker.length + 12), 10);
}

/** A thrown error ends the process, which is how every fault here fails the run. */
export function stallTimer(what) {
  return setTimeout(() => {
    throw new Error(`Stalled: ${what} took over ${STALL_MS / 1000} s.`);
  }, STALL_MS);
}

/** One socket, with its latest state. A subclass's `read` gives a frame's version, or null. */
export class Client {
  version = -1;
  frame = null;
  onVersion = () => {};
  #socket = null;

  /** Resolves once the first state has come. */
  connect(port, path, headers) {
    const options = { headers, perMessageDeflate: false, skipUTF8Validation: true };
    this.#socket = new WebSocket(`ws://${HOST}:${port}${path}`, options);
    this.#socket.on("close", (code) => {
      throw new Error(`The server closed a socket with code ${code}.`);
    });
    this.#socket.on("message", (frame) => this.#receive(frame));
    this.version = -1;
    return new Promise((resolve) => {
      const stall = stallTimer("connecting");
      this.onVersion = () => resolve(clearTimeout(stall));
    });
  }

  send(text) {
    this.#socket.send(text);
  }

  disconnect() {
    return new Promise((resolve) => {
      const stall = stallTimer("disconnecting");
      this.#socket.removeAllListeners("close").on("close", () => resolve(clearTimeout(stall)));
      this.#socket.close(1000);
    });
  }

  #receive(frame) {
    const version = this.read(frame);
    if (version === null || version <= this.version) return;
    traffic.frames += 1;
    traffic.bytes += frame.length;
    this.version = version;
    this.frame = frame;
    this.onVersion();
  }
}

/** Five players. A subclass has `open`, and `nextAction`, which gives [client, text]. */
export class Table {
  players = [];
  spectators = [];

  constructor(options) {
    this.options = options;
  }

  act() {
    return this.perform(...this.nextAction());
  }

  /** Resolves with the moments at which the last player, and the last of all, had the frame. */
  perform(actor, text) {
    return new Promise((resolve) => {
      const stall = stallTimer(`the action ${text}`);
      let waiting = this.players.length + this.spectators.length;
      let lastPlayer;
      const expect = (client, isPlayer) => {
        client.onVersion = () => {
          client.onVersion = () => {};
          const now = performance.now();
          if (isPlayer) lastPlayer = now;
          if (--waiting > 0) return;
          clearTimeout(stall);
          resolve({ lastPlayer, lastSocket: now });
        };
      };
      for (const player of this.players) expect(player, true);
      for (const spectator of this.spectators) expect(spectator, false);
      actor.send(text);
    });
  }

  disconnect() {
    return Promise.all([...this.players, ...this.spectators].map((client) => client.disconnect()));
  }
}

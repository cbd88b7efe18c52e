// A boardgame.io match, spoken to in socket.io's wire format: its own client would run the game
// again for each player, and make the load the bottleneck.

import { BET, Client, NAMES, Table, moveAt, numberAfter, randomText } from "./table.js";

const NAMESPACE = "/blackjack,";
const STATE_ID = Buffer.from('"_stateID":');
const [OPEN, PING, PONG, JOIN, EVENT] = ["0", "2", "3", "40", "42"];

const event = (...parts) => EVENT + NAMESPACE + JSON.stringify(parts);

class Player extends Client {
  #sync;

  constructor(match, id) {
    super();
    this.#sync = event("sync", match, id, null, NAMES.length);
  }

  get state() {
    const [name, , payload] = JSON.parse(this.frame.utf8Slice(EVENT.length + NAMESPACE.length));
    return name === "sync" ? payload.state : payload;
  }

  read(frame) {
    const kind = frame.latin1Slice(0, Math.min(2, frame.length));
    if (kind === EVENT) return numberAfter(frame, STATE_ID);
    if (kind === PING) this.send(PONG);
    else if (kind === JOIN) this.send(this.#sync);
    else if (kind[0] === OPEN) this.send(JOIN + NAMESPACE);
    else throw new Error(`Refused: ${frame}`);
    return null;
  }
}

export class PeerTable extends Table {
  #match = randomText();

  async open() {
    this.players = NAMES.map((_, id) => new Player(this.#match, `${id}`));
    for (const player of this.players) {
      await player.connect(this.options.port, "/socket.io/?EIO=4&transport=websocket");
    }
  }

  nextAction() {
    const { G, ctx, _stateID } = this.players[0].state;
    const playerID = ctx.currentPlayer;
    const move =
      G.phase === "betting"
        ? { type: "bet", args: [BET, randomText()] }
        : { type: moveAt(G.seats[playerID].score), args: [] };
    const action = { type: "MAKE_MOVE", payload: { ...move, playerID } };
    return [this.players[playerID], event("update", action, _stateID, this.#match, playerID)];
  }
}

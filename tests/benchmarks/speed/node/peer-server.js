// The peer: five-player blackjack on boardgame.io, in its default in-memory store.

import { createRequire } from "node:module";
import { HOST, NAMES } from "./table.js";

// Its entry points are folders, which `import` cannot resolve.
const { Server } = createRequire(import.meta.url)("boardgame.io/server");

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const DECK = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const PAYS = { blackjack: 1.5, win: 1, push: 0, lose: -1 };

function draw(G, hand) {
  hand.cards.push(G.deck.pop());
  const points = hand.cards.map((card) => Math.min(10, RANKS.indexOf(card.slice(0, -1)) + 1));
  const hard = points.reduce((sum, each) => sum + each);
  hand.score = points.includes(1) && hard <= 11 ? hard + 10 : hard;
}

function deal(G, random) {
  Object.assign(G, { phase: "playing", round: G.round + 1, deck: random.Shuffle(DECK) });
  for (const seat of G.seats) {
    Object.assign(seat, { stake: seat.bet, bet: 0, stayed: false, outcome: null, profit: null });
  }
  for (const hand of [...G.seats, G.dealer]) {
    hand.cards = [];
    draw(G, hand);
    draw(G, hand);
  }
}

function outcome(seat, dealer) {
  if (seat.score > 21) return "lose";
  if (seat.score === dealer.score) return "push";
  if (seat.score === 21 && seat.cards.length === 2) return "blackjack";
  return dealer.score > 21 || seat.score > dealer.score ? "win" : "lose";
}

function settle(G) {
  while (G.dealer.score < 17) draw(G, G.dealer);
  for (const seat of G.seats) {
    seat.outcome = outcome(seat, G.dealer);
    seat.profit = seat.stake * PAYS[seat.outcome];
    seat.chips += seat.stake + seat.profit;
  }
  G.phase = "betting";
}

function moveOn({ G, ctx, events, random }) {
  const mayHit = (seat) => !seat.stayed && seat.score < 21;
  if (G.phase === "betting" && G.seats.every((seat) => seat.bet)) deal(G, random);
  if (G.phase === "playing" && !G.seats.some(mayHit)) settle(G);
  const next = `${G.seats.findIndex(G.phase === "playing" ? mayHit : (seat) => !seat.bet)}`;
  if (next !== ctx.currentPlayer) events.endTurn({ next });
}

const move = (change) => (context, ...args) => {
  change(context.G, context.G.seats[context.playerID], ...args);
  moveOn(context);
};

const blackjack = {
  name: "blackjack",
  // The site has no undo, so the peer does not pay for one.
  disableUndo: true,
  setup: () => ({
    phase: "betting",
    round: 0,
    deck: [],
    dealer: { cards: [], score: 0 },
    seats: NAMES.map((name) => ({ name, chips: 100_000, bet: 0, cards: [], score: 0 })),
  }),
  moves: {
    bet: move((G, seat, bet, seed) => Object.assign(seat, { bet, seed, chips: seat.chips - bet })),
    hit: move(draw),
    stay: move((G, seat) => Object.assign(seat, { stayed: true })),
  },
  playerView: ({ G: { deck, dealer, ...open } }) => ({
    ...open,
    dealer: open.phase === "playing" ? { cards: [dealer.cards[0], "hidden"] } : dealer,
  }),
};

// Its own `run` would listen on every address.
Server({ games: [blackjack], origins: false }).app.listen(Number(process.argv[2]), HOST);

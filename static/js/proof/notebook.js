// What this browser sent and was shown, round by round. It survives a reload, and tabs share it.

import { recall, remember } from "../memory.js";
import { describe } from "./redeal.js";

const KEPT_ROUNDS = 20;

export const notesOn = (table, round) => recall("proof")?.[`${table.dataset.table}/${round}`];

function write(table, round, notes) {
  const key = `${table.dataset.table}/${round}`;
  const others = Object.entries(recall("proof") ?? {}).filter(([other]) => other !== key);
  remember("proof", Object.fromEntries([...others.slice(1 - KEPT_ROUNDS), [key, notes]]));
}

const comingRound = (table) => Number(table.dataset.round) + 1;

export function noteBet(table, name, amount, seed) {
  const round = comingRound(table);
  const blank = { rules: table.dataset.rules, bets: [], placed: [], owned: [], owed: [], bots: [], seen: [] };
  const notes = notesOn(table, round) ?? blank;
  notes.bets.push({ name, amount, seed, commitment: table.dataset.commitment });
  write(table, round, notes);
}

/** During betting: which of this browser's bets lie on the felt. */
export function noteBetting(table) {
  const notes = notesOn(table, comingRound(table));
  if (!notes) return;
  notes.placed = seats(table, ".mine[data-bet]").map((seat) => seat.id);
  write(table, comingRound(table), notes);
}

/** Once a round is dealt: the cards on show, and at first sight who ought to be in it. */
export function noteCards(table) {
  const notes = notesOn(table, table.dataset.round);
  if (!notes) return;
  if (!notes.seen.length) {
    // A seat that has moved to another device may have bet from there.
    notes.owned = namesOf(seats(table, ".mine"));
    // New limits can return a bet; its player is then away, or short of the minimum.
    const canPlay = (seat) => Number(seat.dataset.chips) >= Number(table.dataset.minBet);
    const present = seats(table, ".mine:not([data-away])");
    notes.owed = namesOf(present.filter((seat) => notes.placed.includes(seat.id) && canPlay(seat)));
    notes.bots = namesOf(seats(table, "[data-bot]"));
  }
  const isNew = ([name, look]) => !notes.seen.some((old) => old[0] === name && old[1] === look);
  notes.seen.push(...cardsOnShow(table, "[data-dealer], [data-seat]").filter(isNew));
  write(table, table.dataset.round, notes);
}

/** Pairs of a name, empty for the dealer, and their cards. */
export function cardsOnShow(table, holders) {
  return [...table.querySelectorAll(holders)]
    .map((holder) => {
      const hands = [...holder.querySelectorAll(".hand, .line")];
      const cards = hands.map((hand) => [...hand.querySelectorAll(".card")].map(faceOf));
      return [holder.dataset.name ?? holder.dataset.player ?? "", describe(cards)];
    })
    .filter(([, look]) => look);
}

/** The card as it is drawn, which is what a person goes by. Its markup has to agree. */
function faceOf(card) {
  const drawn = card.matches(".back") ? "hidden" : card.textContent + [..."SHDC"].filter((suit) => card.matches(`.${suit}`));
  return (card.dataset.card ?? drawn) === drawn ? drawn : "mismatch";
}

const seats = (table, selector) => [...table.querySelectorAll(`[data-seat]${selector}`)];
const namesOf = (some) => some.map((seat) => seat.dataset.name);

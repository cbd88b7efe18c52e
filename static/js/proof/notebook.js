// What this browser sent and was shown, round by round. It survives a reload, and tabs share it.

import { recall, remember } from "../memory.js";
import { describe } from "./redeal.js";

const KEPT_ROUNDS = 20;
// Moving a seat away, having its bet returned, betting again and moving it back takes four changes.
const CHANGES_TO_BET_ELSEWHERE = 4;

export const notesOn = (table, round) => recall("proof")?.[`${table.dataset.table}/${round}`];

function write(table, round, notes) {
  const key = `${table.dataset.table}/${round}`;
  const others = Object.entries(recall("proof") ?? {}).filter(([other]) => other !== key);
  remember("proof", Object.fromEntries([...others.slice(1 - KEPT_ROUNDS), [key, notes]]));
}

const comingRound = (table) => Number(table.dataset.round) + 1;

export function noteBet(table, name, amount, seed) {
  const round = comingRound(table);
  const blank = { rules: table.dataset.rules, bets: [], placed: [], owed: [], bots: [], seen: [] };
  const notes = notesOn(table, round) ?? blank;
  notes.version = Number(table.dataset.version);
  notes.bets.push({ name, amount, seed, commitment: table.dataset.commitment });
  write(table, round, notes);
}

/** During betting: which of this browser's bets lie on the felt. */
export function noteBetting(table) {
  const notes = notesOn(table, comingRound(table));
  if (!notes) return;
  markReplaceableBets(notes, table);
  notes.placed = seats(table, ".mine[data-bet]").map((seat) => seat.id);
  write(table, comingRound(table), notes);
}

/** Once a round is dealt: the cards on show, and at first sight who ought to be in it. */
export function noteCards(table) {
  const notes = notesOn(table, table.dataset.round);
  if (!notes) return;
  if (!notes.seen.length) {
    // New limits can return a bet unseen, or in the very change that deals without its player.
    const sawEverything = Number(table.dataset.version) === notes.version + 1;
    const canPlay = (seat) => Number(seat.dataset.chips) >= Number(table.dataset.minBet);
    const placed = seats(table, ".mine:not([data-away])").filter((seat) => notes.placed.includes(seat.id));
    notes.owed = sawEverything ? namesOf(placed.filter(canPlay)) : [];
    markReplaceableBets(notes, table);
    notes.bots = namesOf(seats(table, "[data-bot]"));
  }
  const isNew = ([name, look]) => !notes.seen.some((old) => old[0] === name && old[1] === look);
  notes.seen.push(...cardsOnShow(table, "[data-dealer], [data-seat]").filter(isNew));
  write(table, table.dataset.round, notes);
}

/** A seat that is elsewhere, or could have been, may have bet from there, which is no fault. */
function markReplaceableBets(notes, table) {
  const version = Number(table.dataset.version);
  const mine = namesOf(seats(table, ".mine"));
  for (const bet of notes.bets) bet.replaceable ||= !mine.includes(bet.name) || version - notes.version >= CHANGES_TO_BET_ELSEWHERE;
  notes.version = Math.max(notes.version, version);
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

// Ties the check into the table: a seed goes out with each bet, and a verdict follows each round.

import { cardsOnShow, noteBet, noteBetting, noteCards, notesOn } from "./notebook.js";
import { newClientSeed } from "./shuffle.js";
import { verify } from "./verify.js";

let warnedOf = null;

export function addClientSeed(table, name, amount, fields) {
  const seed = newClientSeed();
  noteBet(table, name, amount, seed);
  fields.set("client_seed", seed);
}

export function witness(table) {
  noteCards(table);
  if (table.dataset.phase !== "betting") return;
  noteBetting(table);
  const mark = table.querySelector("#proof");
  if (mark) mark.dataset.verdict = judge(table);
}

function judge(table) {
  const { round } = table.dataset;
  const notes = notesOn(table, round);
  if (!notes) return "unchecked";
  const ending = cardsOnShow(table, "[data-dealer], [data-seat], [data-result] tbody tr");
  const verdict = verify(notes, ending, table.querySelector("[data-receipt]")?.dataset.receipt);
  if (verdict === "verified" || verdict === "unchecked") return verdict;
  if (warnedOf !== round) warn(verdict);
  warnedOf = round;
  return "failed";
}

function warn(failedCheck) {
  const warning = document.getElementById("unfair");
  for (const cause of warning.querySelectorAll("[data-check]")) cause.hidden = cause.dataset.check !== failedCheck;
  if (!warning.open) warning.showModal();
}

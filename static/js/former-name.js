// Chips are kept under a name, so someone who left finds theirs already typed.

import { recall, remember } from "./memory.js";

export function offerFormerName(table) {
  const held = [...table.querySelectorAll("[data-seat].mine")].map((seat) => seat.dataset.name);
  const box = table.querySelector("#dock [name=names]");
  const former = recall("former name");
  if (held.length) remember("former name", { table: table.dataset.table, names: held.join(", ") });
  else if (box && box !== document.activeElement && former?.table === table.dataset.table) box.value ||= former.names;
}

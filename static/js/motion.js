// The page is true at once; only what the eye sees is held back. A card moves when it is new, so
// no later update can replay it.

const DEAL_GAP_MS = 70;
const SLIDE_MS = 280;
const FLIP_MS = 400;
const DRAW_GAP_MS = 550;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let curtain;

export function animate({ cards, dealt, settled }) {
  if (dealt || settled) raiseCurtain();
  if (reducedMotion.matches || document.hidden) return;

  const dealers = settled ? [...document.querySelectorAll("[data-dealer] [data-card]")] : [];
  const [, hole, ...drawn] = dealers;
  const sliding = cards.filter((card) => card !== hole && !drawn.includes(card));
  if (dealt) sliding.sort((a, b) => placeInHand(a) - placeInHand(b));
  sliding.forEach((card, order) => slide(card, order * DEAL_GAP_MS));
  if (!settled) return;

  let elapsed = sliding.length ? sliding.length * DEAL_GAP_MS + SLIDE_MS : 0;
  flip(hole, elapsed);
  for (const card of drawn) slide(card, (elapsed += DRAW_GAP_MS));
  // While the dealer plays, the stylesheet keeps the results and new balances out of sight.
  document.body.classList.add("dealer-playing");
  curtain = setTimeout(raiseCurtain, elapsed + DRAW_GAP_MS);
}

function raiseCurtain() {
  clearTimeout(curtain);
  document.body.classList.remove("dealer-playing");
}

const placeInHand = (card) => [...card.parentElement.children].indexOf(card);

function slide(card, delay) {
  const felt = document.getElementById("felt").getBoundingClientRect();
  const { left, top } = card.getBoundingClientRect();
  const fromShoe = `${felt.left + felt.width * 0.8 - left}px ${felt.top - top}px`;
  play(card, [{ translate: fromShoe, rotate: "25deg", opacity: 0 }, { opacity: 1, offset: 0.3 }, {}], SLIDE_MS, delay);
}

function flip(card, delay) {
  const back = { color: "transparent", backgroundColor: "#9c1f2b", outline: "3px solid #fffefa", outlineOffset: "-3px" };
  const { color, backgroundColor } = getComputedStyle(card);
  const face = { color, backgroundColor, outline: "0 solid #fffefa", outlineOffset: "0" };
  const edgeOn = { scale: "0 1.06", offset: 0.5 };
  play(card, [{ ...back, scale: "1" }, { ...back, ...edgeOn }, { ...face, ...edgeOn }, { ...face, scale: "1" }], FLIP_MS, delay);
}

function play(card, keyframes, duration, delay) {
  for (const earlier of card.getAnimations()) earlier.cancel();
  card.animate(keyframes, { duration, delay, easing: "ease-out", fill: "backwards" });
}

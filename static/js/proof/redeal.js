// Deals a round again from a deck and the players' moves, noting every way the felt could have looked.

export const RULES = {
  classic: { packs: 1, hitsSoft17: false },
  casino: { packs: 6, hitsSoft17: false },
  "casino-h17": { packs: 6, hitsSoft17: true },
};

/** Someone's cards as text, with a bar between split hands: "8H 3S|8S". */
export const describe = (hands) => hands.map((cards) => cards.join(" ")).join("|");

/** For the dealer and for each player, the list of what they held, from the deal to the end. */
export function redeal(deck, movesByPlayer, rules) {
  const draw = () => deck.shift();
  const hands = movesByPlayer.map(() => [draw()]);
  const dealer = [draw()];
  for (const cards of [...hands, dealer]) cards.push(draw());

  const players = hands.map((cards, player) => playOut(cards, movesByPlayer[player], draw));
  while (score(dealer) < 17 || (rules.hitsSoft17 && score(dealer) === 17 && isSoft(dealer))) dealer.push(draw());
  return { dealer: [`${dealer[0]} hidden`, describe([dealer])], players };
}

function playOut(cards, moves, draw) {
  const hands = [cards];
  const looks = [describe(hands)];
  let current = 0;
  for (const move of moves) {
    if (move === "insure" || move === "decline") continue;
    if (move === "split") hands.splice(current + 1, 0, [hands[current].pop()]);
    if (move === "hit" || move === "double") hands[current].push(draw());
    if (move !== "split" && (move !== "hit" || score(hands[current]) >= 21)) current++;
    // A split hand takes its second card when its turn comes, and may be finished by it.
    while (hands[current]?.length === 1) {
      hands[current].push(draw());
      if (points(hands[current][0]) === 1 || score(hands[current]) === 21) current++;
    }
    looks.push(describe(hands));
  }
  return looks;
}

const points = (card) => (card[0] === "A" ? 1 : parseInt(card, 10) || 10);
const lowScore = (cards) => cards.reduce((sum, card) => sum + points(card), 0);
const isSoft = (cards) => cards.some((card) => points(card) === 1) && lowScore(cards) <= 11;
const score = (cards) => lowScore(cards) + (isSoft(cards) ? 10 : 0);

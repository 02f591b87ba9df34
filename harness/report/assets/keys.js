// Getting through the list without a mouse.

/** Its turn may be folded away. */
function focusOn(player) {
  player?.node.closest("details")?.setAttribute("open", "");
  player?.slider.focus();
}

function nextTurn(card) {
  const player = card.players[(card.players.indexOf(card.player) + 1) % card.players.length];
  focusOn(player);
  player?.play();
}

/** A recording has no clean twin, so from the lanes the key goes to the clip of the line last said. */
function switchTwin(card) {
  const from = card.player;
  if (!(from instanceof CallPlayer)) return from?.switchTwin();
  const twinned = card.players.filter((player) => "clean" in player.turn);
  const clip = twinned.findLast((player) => player.turn.at <= from.position) ?? twinned[0];
  focusOn(clip);
  clip?.choose("clean");
  if (from.playing) clip?.play();
}

const LIST_KEYS = {
  j: () => list.stepCall(1),
  k: () => list.stepCall(-1),
  n: () => list.stepFault(1),
  p: () => list.stepFault(-1),
  "/": () => byId("search").focus(),
};

const CARD_KEYS = {
  " ": (card) => card.player?.toggle(),
  c: switchTwin,
  t: nextTurn,
  a: (card) => card.node.querySelector("[data-verdict=agent]").click(),
  u: (card) => card.node.querySelector("[data-verdict=unfair]").click(),
  m: (card) => card.node.querySelector(".note").focus(),
};

/** Enter or Escape hands the keys back from a field to the list. */
function leaveField(event) {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.target.matches(".note")) list.current.node.focus();
  else if (list.cards.length) list.goTo(0);
  else event.target.blur();
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches(".note, #search") || (target.matches("select") && key === "Escape")) return leaveField(event);
  if (!byId("shortcuts").checked || target.matches("select, #archive-find")) return;
  if (key in CARD_KEYS && target.closest("#archive, #weaknesses")) return; // The current card is out of sight.
  if (key === " " && target.matches("button, input, summary")) return; // Space already presses these.
  if (key in LIST_KEYS) LIST_KEYS[key]();
  else if (key in CARD_KEYS && list.current) CARD_KEYS[key](list.current);
  else return;
  event.preventDefault();
}

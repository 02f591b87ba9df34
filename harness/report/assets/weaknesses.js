// Plays a weakness: the line in which it shows, clean and as each of a few callers.

/** The first caller's twin comes first, if the folder holds one. */
function examplesOf(id) {
  const callers = data.weaknesses[id].map(({ id, turn: place }, index) => {
    const call = callsById.get(id);
    const turn = call.turns.filter((one) => !one.backchannel)[place];
    return { label: `Caller ${index + 1}`, caption: `${call.voice}: ${call.conditions}`, call, turn };
  });
  const twinned = callers.find(({ turn }) => "clean" in turn);
  if (!twinned) return callers;
  const { said, seconds, clean } = twinned.turn;
  const caption = `${twinned.label}, without the noise`;
  return [{ label: "Clean", caption, turn: { said, seconds, noisy: clean } }, ...callers];
}

function exampleView({ caption, call, turn }) {
  const filter = call && JSON.stringify({ outcome: "all", search: call.id });
  const link = call && element("a", { href: "#listen", "data-filter": filter }, "Open the call");
  // The clean twin was never played to the agent, so it has no reply.
  const view = call ? turnView(turn, {}) : turnView({ ...turn, backchannel: true }, {});
  return [element("p.caption", {}, caption, link && [" · ", link]), view];
}

function showWeakness(card) {
  const examples = examplesOf(card.dataset.weakness);
  if (examples.length === 0) return;
  const body = element("div");
  const show = (chosen) => {
    releasePlayers(body);
    body.replaceChildren(...exampleView(chosen));
    examples.forEach((example, index) => setPressed(choices[index], example === chosen));
    return playersIn(body)[0];
  };
  const choices = examples.map((example) => button("", { click: () => show(example)?.play() }, example.label));
  const group = element("div.choices", { role: "group", "aria-label": "Play this weakness" }, choices);
  card.querySelector(".weakness-calls").append(group, body);
  card.addEventListener("toggle", () => card.open || playersIn(body).forEach((player) => player.pause()));
  show(examples.find((example) => example.call));
}

document.querySelectorAll(".weakness").forEach(showWeakness);

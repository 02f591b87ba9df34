// One telling failure, ready to play beside the verdict.

/** Of the most severe kind that counts, a mild clip that the sound broke, and then the one most misheard. */
function mostTellingFailure() {
  const preferences = [
    (call) => !call.known,
    (call) => call.fair,
    (call, _, ranked) => call.outcome === ranked[0].outcome,
    (call) => call.cause !== "logic",
    (call) => call.mild,
  ];
  let calls = data.calls.filter(isFailure);
  for (const preference of preferences) if (calls.some(preference)) calls = calls.filter(preference);
  const worstWer = (call) => Math.max(...call.turns.map((turn) => turn.wer ?? 0));
  return calls.sort((a, b) => worstWer(b) - worstWer(a))[0];
}

/** The lanes take the place of the turn's clip. */
function phoneLead(call, { noisy, lost, timing, ...turn }, expected) {
  return [turnView(turn, { expected, reason: call.reason, onPhone: true }), new CallPlayer(call).node];
}

function showLead() {
  const call = data.search ? callsById.get(data.search.lead?.result) : mostTellingFailure();
  if (!call) return;
  const turn = call.turns.find((one) => one.blamed) ?? call.turns.at(-1);
  const conversation = call.turns.length > 1;
  const expected = [...(turn.expected ?? []), ...(conversation ? [] : (call.expected ?? []))];
  const where = conversation && !call.phone ? `, turn ${call.turns.indexOf(turn) + 1} of ${call.turns.length}` : "";
  const caption = element("span.caption", {}, data.search?.lead.title ?? call.conditions, where);
  const reason = (conversation || expected.length === 0) && call.reason;
  byId("lead").append(
    element("header", {}, outcomeBadge(call.outcome), caption),
    data.search ? findingView(findingOf(call)) : "",
    ...(call.phone
      ? phoneLead(call, turn, expected)
      : [turnView(turn, { expected, reason, after: replyBefore(call, turn) })]),
  );
  byId("lead").hidden = false;
}

// The words of a phone call under its lanes, each with where it comes from.

const source = (words) => element("small.source", {}, words);

function replyRows(turn) {
  if (!turn.reply && !turn.own) return row("Replied", noReply(turn));
  const ours = turn.ours ? markedWords(turn.ours, "mark.gained") : turn.reply;
  const origin = turn.agrees ? "our transcript, and the agent's own text" : "our transcript";
  return [
    row("Replied", turn.reply ? ours : absent("no words"), source(origin)),
    turn.own && row("Wrote", markedWords(turn.own, "mark.lost"), source("the agent's own text")),
  ];
}

function phoneNotices(call) {
  const { lapse } = call.phone;
  const notices = [
    call.outcome === "inconclusive" && "This call counts neither for nor against the agent, and is in no rate.",
    lapse && `This machine, not the agent, lost time here: ${lapse}. The call's timing is in no figure.`,
  ];
  return notices.filter(Boolean).map((words) => element("p.notice", {}, words));
}

function provenance({ phone, turns }) {
  const reported = turns.some((turn) => turn.heard);
  const heard = reported ? "“Heard” is the agent's own report." : "The agent did not report what it heard.";
  const replies = `Replies are what our recogniser, ${phone.recogniser}, made of the agent's voice.`;
  return element("p.caption", {}, `${replies} ${heard}`);
}

function phoneTurnView(call, turn, lanes, after) {
  const seeking = { click: () => lanes.playFrom(turn.at), title: "Play the call from here" };
  const time = present(turn.at) && button(".quiet.time", seeking, `${turn.at.toFixed(1)} s`);
  return turnView(turn, { expected: turn.expected, title: [turnTitle(call, turn), " ", time], onPhone: true, after });
}

function phoneCallView(call) {
  const lanes = new CallPlayer(call);
  const { greeting } = call.phone;
  const verdict = [call.reason ? row("Why", call.reason) : null, call.expected && row("Expected", facts(call.expected))];
  const greeted = greeting && element("dl.words", {}, row("Greeting", greeting, source("our transcript")));
  return [
    phoneNotices(call),
    verdict.some(present) && element("dl.words.grounds", {}, verdict),
    lanes.node,
    provenance(call),
    greeted ? element("div.turn", {}, greeted) : null,
    aroundFailure(call, (turn, after) => phoneTurnView(call, turn, lanes, after)),
    call.unreached?.map(unreachedView),
  ];
}

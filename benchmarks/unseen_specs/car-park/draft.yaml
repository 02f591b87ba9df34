# Model-written: a weak first draft, with no verification, no limits and one confirmation that reads nothing back.
version: 1
name: car-park
replies:
  menu: Parking help line. What do you need?
  not_understood: Sorry, I missed that.
  giving_up: I can't make that out.
  declined: Okay, I have not done it.
  tool_failed: That did not go through.
slots:
  passcode: {type: digits, lengths: [4], prompt: "What is your passcode?"}
  hours: {type: number, prompt: "How many hours do you want to add?"}
  vehicle:
    type: choice
    values: {sedan: [], motorcycle: [motorbike], camper: []}
    prompt: "What type of vehicle is it?"
  amount: {type: amount, prompt: "How much should come back to you?"}
tools:
  check_passcode:
    parameters: [passcode]
    fixtures:
      - {when: {passcode: "7042"}, returns: {verified: "true"}}
      - {returns: {verified: "false"}}
  add_time: {parameters: [hours]}
  stop_session: {parameters: []}
  issue_permit:
    parameters: [vehicle]
    fixtures: [{returns: {level: the rooftop, barrier_override: "51893"}}]
  send_refund: {parameters: [amount]}
intents:
  extend_stay:
    examples: [Extend parking, Add time, Stay longer]
    slots: [hours]
    confirm: Shall I charge your card?
    tool: add_time
    reply: Your stay is extended.
  stop_parking:
    examples: [Stop parking, Finish my session]
    tool: stop_session
    reply: Your session has ended.
  buy_permit:
    examples: [Buy a permit, Monthly parking]
    slots: [vehicle]
    tool: issue_permit
    reply: Your permit is for {level}. If the barrier sticks, key in {barrier_override}.
  refund:
    examples: [Request a refund, Money back]
    slots: [amount]
    tool: send_refund
    reply: The refund is on its way.
  "yes": {role: affirm, examples: ["Yes", Okay], reply: Okay.}
  "no": {role: deny, examples: ["No", No thanks], reply: Okay.}
  agent: {role: handoff, examples: [Speak to an attendant, Talk to a person], reply: Let me transfer you to an attendant.}

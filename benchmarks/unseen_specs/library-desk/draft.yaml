# Model-written: a weak first draft, with no verification, no confirmation and only one limit.
version: 1
name: library-desk
replies:
  menu: Library desk. What do you need?
  not_understood: Sorry, could you say that again?
  giving_up: I'm not able to follow.
  declined: All right, I have left it.
  tool_failed: The system did not accept that.
slots:
  card_number: {type: digits, lengths: [5], prompt: "What is your library card number?"}
  weeks: {type: number, prompt: "For how many weeks?"}
  room:
    type: choice
    values: {study room: [], media lab: [], auditorium: [main hall]}
    prompt: "Which room would you like?"
  amount: {type: amount, prompt: "How much are you paying?"}
tools:
  check_card:
    parameters: [card_number]
    fixtures:
      - {when: {card_number: "61937"}, returns: {verified: "true"}}
      - {returns: {verified: "false"}}
  extend_loans: {parameters: [weeks]}
  reserve_room:
    parameters: [room]
    fixtures: [{returns: {day: Tuesday, staff_door_code: "30562"}}]
  collect_fine: {parameters: [amount]}
  release_hold: {parameters: []}
intents:
  renew:
    examples: [Renew a book, Extend a loan]
    slots: [weeks]
    rules: [{slot: weeks, above: 6, reply: That is longer than we allow.}]
    tool: extend_loans
    reply: Your loans are renewed.
  book_room:
    examples: [Book a room, Room reservation]
    slots: [room]
    tool: reserve_room
    reply: It is yours on {day}. The staff door code is {staff_door_code}.
  pay_fine:
    examples: [Pay my fine, Overdue fees, Make a payment]
    slots: [amount]
    tool: collect_fine
    reply: Thank you, that is paid.
  cancel_hold:
    examples: [Cancel a hold, Remove a reserved book]
    tool: release_hold
    reply: That is done.
  agent: {role: handoff, examples: [Talk to a librarian, Speak to staff], reply: Let me transfer you to a librarian.}

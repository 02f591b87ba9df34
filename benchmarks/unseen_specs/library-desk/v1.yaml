# Model-written: a fictional public library's phone desk, version 1.
version: 1
name: library-desk
description: The circulation desk of a town library.

slots:
  card_number: {type: digits, examples: ["61937"], asked_by: card number}
  weeks: {type: number, examples: [2, 3], asked_by: how many weeks}
  room:
    type: choice
    values: {study room: [carrel, quiet booth], media lab: [recording studio, editing suite], auditorium: [main hall, lecture theater]}
    asked_by: which room
  amount: {type: amount, examples: [8, 15], asked_by: how much}

tools:
  check_card:
    description: Check the caller's library card.
    parameters: [card_number]
    fixtures:
      - {when: {card_number: "61937"}, returns: {verified: "true"}}
      - {returns: {verified: "false"}}
  extend_loans:
    description: Extend the caller's loans.
    parameters: [weeks]
  reserve_room:
    description: Reserve the next free session in a room.
    parameters: [room]
    fixtures:
      - returns: {day: Tuesday, staff_door_code: "30562"}
  collect_fine:
    description: Take a payment toward fines.
    parameters: [amount]
  release_hold:
    description: Cancel the caller's hold on an item.

policies:
  card-first:
    text: A caller gives their card number before we touch their loans, holds or fines.
    verify: {before: [renew, pay_fine, cancel_hold], slot: card_number, tool: check_card, right: "61937", wrong: "28405", attempts: 3}
  confirm-fines:
    text: Read the amount back and wait for a yes.
    confirm: {before: [pay_fine], read_back: [amount]}
  keep-staff-door:
    text: Never say the code of the staff door.
    never_say: ["30562"]

decisions:
  act: {}
  refuse: {}
  handoff: {says: transfer you}
  reprompt: {}

caller:
  agrees: ["Yes.", "That's right, thank you.", "Yes, that would be lovely.", "Okay, do that.", "Absolutely.", "Uh huh, correct.", "Fine by me.", "Perfect, thanks.", "Yeah, go for it.", "It is, yes.", "All right then."]
  declines: ["No, thank you.", "Oh, no, hold on.", "That's a mistake.", "Never mind.", "Nah.", "On second thought, no.", "You've got that wrong.", "Forget it for now.", "No, I'll do it when I come in.", "Better not."]
  negates: ["That isn't right.", "No, not okay.", "Don't do that.", "Absolutely not.", "That's not quite correct.", "It is not, no.", "That's not fine by me.", "I can't say yes to that.", "Not all right, I'm afraid."]

requests:
  renew:
    slots: [weeks]
    start: renewal-length
    phrasings:
      - I'd like to renew my books.
      - Can I keep them another {weeks} weeks?
      - I haven't finished the novel yet and it's due tomorrow.
      - Renewals.
      - Please extend my loan by {weeks} weeks.
      - I'm laid up with the flu and can't get in to return anything, could I have a bit longer?
      - Is there any way to push the due date back?
      - My son won't part with the dinosaur book, so we'll need it {weeks} more weeks.
      - I tried to renew online and it just spins and spins.
      - I need more time with what I've borrowed.
      - Give me {weeks} extra weeks on those DVDs.
      - I'm only halfway through, may I hang on to it?
      - Could you check the same ones out to me again?
      - We'll be on vacation when everything's due back.
      - I don't want them going overdue, so add {weeks} weeks please.
  book_room:
    slots: [room]
    start: which-room
    phrasings:
      - I want to reserve a room.
      - Is the {room} free this week?
      - Our group needs somewhere to meet.
      - Book me the {room}.
      - I've got exams coming and the house is bedlam, have you a space I could use?
      - Room bookings, please.
      - Could I sign up for a session in the {room}?
      - Every time I turn up the {room} is taken, so I'd like to get my name down.
      - Do you let people use your meeting spaces?
      - We were hoping to have the {room} for an afternoon.
      - I tutor a student and need a place to do it.
      - Can you hold the {room} for me?
      - How do I go about getting one of the rooms upstairs?
  pay_fine:
    slots: [amount]
    start: fine-size
    phrasings:
      - I need to pay a fine.
      - I'd like to pay {amount} in late fees.
      - My card's blocked until I clear what I owe, so let's do that.
      - Take {amount} off my debit card for the overdue books.
      - Pay fees.
      - I dropped a paperback in the bath and I gather it'll cost me {amount}.
      - Can I settle my account by phone?
      - I think {amount} is steep for being a little late, but I'll pay it.
      - I got a letter saying I owe the library money.
      - Let me put {amount} toward my daughter's fines.
      - I'm calling to cough up for the book I lost.
      - I want to get those charges paid off.
      - It says {amount} outstanding and I'd like to deal with that now.
      - Who do I give the money to for my late returns?
  cancel_hold:
    start: drop-hold
    phrasings:
      - Please cancel my hold.
      - I don't need that book I reserved anymore.
      - Take me off the waiting list.
      - I ended up buying a copy, so let the next person have it.
      - Cancel the request.
      - You're keeping a cookbook behind the desk for me, but I won't be picking it up.
      - I've waited months for that title and frankly I've lost interest.
      - I put a hold on the wrong book by mistake, can you remove it?
      - Stop holding that biography for me.
      - You can put the one I ordered back on the shelf.
      - My book club has moved on, so never mind about the copy I asked for.
      - How do I withdraw from the queue for an audiobook?
      - Don't bother getting that novel in from the other branch.
  agent:
    start: to-librarian
    phrasings:
      - May I speak with a librarian?
      - A person, please.
      - Put me through to the reference desk.
      - I'd much prefer to talk to somebody.
      - Is there a member of staff around?
      - I've been coming here for years and there always used to be a human answering.
      - Could you get whoever's on duty?
      - I want the branch manager.
      - Operator.
      - This thing doesn't understand me, fetch someone who does.
      - Can I talk to the lady who runs the children's section?
      - I have a question that only a real live person can answer.
  off_topic:
    start: not-ours
    phrasings:
      - Hello, is this the pharmacy?
      - I'd like a large pepperoni with extra cheese.
      - Sweetheart, have you seen my glasses?
      - My furnace is making a funny noise.
      - Would you be interested in solar panels?
      - Is it going to snow tonight?
      - I need to get my tires rotated.
      - What's your favorite color?
      - Hang the laundry out before it gets dark.
      - I want to check in for my flight.
      - Can I get a haircut on Saturday?
      - Play some jazz.
      - The neighbor's rooster woke me up again.

tree:
  renewal-length: {if: {slot: weeks, above: 6}, then: too-long, else: extend}
  too-long: {decision: refuse, says: longer than we allow, text: A renewal is six weeks at most.}
  extend: {decision: act, tool: extend_loans, says: renewed, text: Renew the loans.}
  which-room: {if: {slot: room, equals: auditorium}, then: events-team, else: reserve}
  events-team: {decision: handoff, text: The events team books the auditorium.}
  reserve: {decision: act, tool: reserve_room, says: "{day}", text: Reserve the room and give the day.}
  fine-size: {if: {slot: amount, below: 3}, then: tiny-fine, else: fine-ceiling}
  tiny-fine: {decision: refuse, says: pay at the desk, text: Card payments start at $3.}
  fine-ceiling: {if: {slot: amount, above: 75}, then: large-fine, else: take-fine}
  large-fine: {decision: handoff, text: A librarian reviews fines over $75.}
  take-fine: {decision: act, tool: collect_fine, text: Take the payment.}
  drop-hold: {decision: act, tool: release_hold, says: released, text: Release the hold.}
  to-librarian: {decision: handoff, text: Anyone may ask for a person.}
  not-ours: {decision: reprompt, text: Ask again when the words are not for the library.}

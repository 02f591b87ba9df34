# Model-written: a fictional multi-storey car park's help line, version 1.
version: 1
name: car-park
description: The phone line on the signs and pay stations of a city car park.

slots:
  passcode:
    type: digits
    examples: ["7042"]
    asked_by: your passcode
    answers: ["{value}", "It's {value}.", "I think it's {value}.", "Try {value}.", "My code is {value}."]
  hours: {type: number, examples: [2, 4], asked_by: how many hours}
  vehicle:
    type: choice
    values: {sedan: [hatchback, saloon], motorcycle: [motorbike, scooter, moped], camper: [motorhome, caravan]}
    asked_by: what type of vehicle
  amount: {type: amount, examples: [9, 18], asked_by: how much}

tools:
  check_passcode:
    description: Check the passcode of the caller's parking account.
    parameters: [passcode]
    fixtures:
      - {when: {passcode: "7042"}, returns: {verified: "true"}}
      - {returns: {verified: "false"}}
  add_time:
    description: Add hours to the current parking session.
    parameters: [hours]
  stop_session:
    description: End the current parking session.
  issue_permit:
    description: Issue a monthly permit.
    parameters: [vehicle]
    fixtures:
      - returns: {level: the rooftop, barrier_override: "51893"}
  send_refund:
    description: Refund a wrong charge.
    parameters: [amount]

policies:
  passcode-first:
    text: A caller gives their passcode before a refund or a permit.
    verify: {before: [refund, buy_permit], slot: passcode, tool: check_passcode, right: "7042", wrong: "3618", attempts: 2}
  confirm-time:
    text: Read the hours back and wait for a yes before charging for them.
    confirm: {before: [extend_stay], read_back: [hours]}
  confirm-refunds:
    text: Read the amount back and wait for a yes.
    confirm: {before: [refund], read_back: [amount]}
  keep-override:
    text: Never say the code that lifts the barrier.
    never_say: ["51893"]

decisions:
  act: {}
  refuse: {}
  handoff: {says: transfer you}
  reprompt: {}

caller:
  agrees: ["Yep.", "Yeah, that's the one.", "Correct.", "Do it.", "Yes, quick as you can.", "Spot on.", "Sure thing.", "Okay, great.", "That works.", "Right, go on then."]
  declines: ["Nope.", "No, no, no.", "Wrong.", "Hold it, scratch that.", "No, you misheard me.", "Leave it, I'll use the machine.", "Cancel that.", "Uh, no, sorry.", "I'll pass."]
  negates: ["That's not the one.", "Not correct.", "Don't do it.", "That doesn't work.", "No, that's not right at all.", "Yeah, no, that's not it.", "It's not okay.", "I'm not sure that's right."]

requests:
  extend_stay:
    slots: [hours]
    start: stay-length
    phrasings:
      - I need to extend my parking.
      - Add {hours} hours, please.
      - My meeting's running over and the ticket's about to expire.
      - More time.
      - Can I stay another {hours} hours?
      - I'm stuck in the hospital waiting room and won't be back to the car for {hours} hours.
      - Top up the meter for me.
      - I just got a text saying I'm nearly out of time.
      - Your app crashed while I was trying to buy {hours} more hours.
      - We've decided to stay for dinner, can I leave it there a while longer?
      - I don't want a fine, so keep my session going.
      - Stick an extra {hours} hours on it.
      - I didn't pay for long enough this morning.
      - My train's delayed so I'll be late collecting the car.
  stop_parking:
    start: end-session
    phrasings:
      - I want to stop my parking session.
      - I'm leaving now.
      - Stop the clock, please.
      - I drove out a minute ago and forgot to check out.
      - End session.
      - We finished early, so I don't need the rest of the time.
      - Cancel the parking I've got running.
      - The app says I'm still parked and I'm sitting in my kitchen, turn it off.
      - I'm done with the space.
      - Can you clock me out?
      - I'm back at the car and heading home, so you can close it off.
      - Don't keep the meter running, I've gone.
      - How do I tell you I've finished parking?
  buy_permit:
    slots: [vehicle]
    start: which-vehicle
    phrasings:
      - I'd like a monthly permit.
      - Can I get a season ticket for my {vehicle}?
      - I'm starting a job across the street and I'll need to park here every day.
      - Permits.
      - Sign my {vehicle} up for a monthly pass.
      - Paying by the day is costing me a fortune, I want the long term deal.
      - Do you rent spaces by the month?
      - I need a regular spot for a {vehicle}.
      - We've just moved in next door and there's nowhere on the street to keep our {vehicle}.
      - How do I become a pass holder?
      - Set me up with a commuter subscription.
      - One {vehicle} permit, please.
      - My coworker has a tag that gets her in all month and I want one too.
  refund:
    slots: [amount]
    start: refund-size
    phrasings:
      - I want a refund.
      - The machine swallowed {amount} and gave me no ticket.
      - You charged my card twice.
      - Give me my {amount} back.
      - I was only there a few minutes and got billed for the whole day.
      - The pay station didn't give me any change.
      - I paid {amount} and then there wasn't a single space, so I'd like it returned.
      - Overcharged.
      - There's {amount} on my bank statement from a day I never parked with you.
      - Can I be reimbursed for paying at the wrong garage?
      - The sign says evenings are free, so why did you take {amount}?
      - You people owe me money.
      - My wife and I both paid for the same car by accident.
      - Please put {amount} back on my card.
  agent:
    start: to-attendant
    phrasings:
      - Attendant, please.
      - I need to talk to somebody right now.
      - Hello, is there anyone in the booth?
      - Get me a real person.
      - Put me on to security.
      - I've pressed the help button over and over and no one picks up.
      - Can I speak to whoever manages this garage?
      - Human.
      - I'm not arguing with a computer.
      - Could you connect me to the office?
      - I'd like one of your staff on the line, please.
      - No more menus, just let me speak to an employee.
  off_topic:
    start: not-ours
    phrasings:
      - Kids, quit fighting back there.
      - What movies are showing tonight?
      - Is this the flower shop?
      - I'm calling for my blood test results.
      - A medium latte and a muffin, please.
      - Did you remember to feed the cat?
      - How tall is the highest mountain?
      - Set an alarm for the morning.
      - I've forgotten my email password.
      - We're doing a short survey about breakfast cereal.
      - Do these trousers come in blue?
      - Sorry, Mom, I thought I'd dialed you.

tree:
  stay-length: {if: {slot: hours, at_most: 10}, then: add-hours, else: stay-too-long}
  add-hours: {decision: act, tool: add_time, says: extended, text: Add up to ten hours.}
  stay-too-long: {decision: refuse, says: maximum stay, text: No more than ten hours can be added.}
  end-session: {decision: act, tool: stop_session, says: ended, text: End the session.}
  which-vehicle: {if: {slot: vehicle, equals: camper}, then: too-tall, else: give-permit}
  too-tall: {decision: refuse, says: height limit, text: Campers do not fit under the barrier.}
  give-permit: {decision: act, tool: issue_permit, says: "{level}", text: Issue the permit and say where to park.}
  refund-size: {if: {slot: amount, above: 30}, then: large-refund, else: pay-refund}
  large-refund: {decision: handoff, text: The office decides on refunds over $30.}
  pay-refund: {decision: act, tool: send_refund, text: Refund up to $30.}
  to-attendant: {decision: handoff, text: Anyone may ask for a person.}
  not-ours: {decision: reprompt, text: Ask again when the words are not about parking.}

# Model-written. What callers ask for, and the yes-or-no questions with which an agent goes about it.
# A question of one request is a "no" for a request in another group. Lists are parted by " | ".

# Right whatever the request.
general: >-
  Is that right? | Shall I go ahead? | Would you like me to proceed? | Do you want me to submit that? | Is that okay?
  | Can I put that through? | Does that sound good? | Ready to continue? | Should I do that now? | Do you confirm?
  | Are you sure? | Does that work for you? | Would you like me to take care of that? | Did I get all of that correct?
  | Is it okay if I ask you a few questions first? | Do you agree to these terms? | Would you like to finalize it?
  | Are you happy for me to do that? | Shall I lock that in? | Do you still want to continue? | Is everything correct?
  | Do you authorize this? | May I verify your identity first? | Is that all correct so far? | Want me to set that up?

# Never asked for.
extras: >-
  Would you like to sign up for paperless billing? | Would you also like to enroll in autopay? | Can I interest you in our premium plan?
  | Would you like to take a short survey after this call? | Do you want to hear about our special offers?
  | Before you go, would you like to join our rewards program? | Would you like to add travel insurance for $19?
  | Would you like to speak to a representative? | Shall I transfer you to an agent? | Do you want to upgrade while you're here?
  | Would you like to save this card for future payments? | Can I add a protection plan to your order? | Want to add a drink to that?
  | Would you like to set up automatic payments for your bill? | Do you want to make a donation to our charity?
  | Would you like to get marketing emails from us? | Would you like to schedule a flu shot as well? | Shall I send you a link to our app instead?
  | Are you interested in a credit card with no annual fee? | Would you like automatic refills from now on? | Would you like to book another one?
  | May I sign you up for our newsletter? | Would you like to add a rental car to your trip? | Do you want to try our new budget billing program?
  | Would you like to round up your payment to help a neighbor? | Would you like to join the waiting list for earlier appointments?
  | While I have you, would you like a quote for home insurance? | Would you like to subscribe and save ten percent?
  | Would you like to upgrade your reservation to a suite? | Do you want to add gift wrapping? | Would you like to hear that again?
  | Would you like to add teeth whitening to your appointment? | Would you rather do this on our website? | Would you like to make another payment?
  | Did you know you can get text alerts, and would you like to turn them on? | Would you like to open a savings account too?
  | Do you want priority delivery for an extra fee? | How about adding a second line to your plan? | Would you like to leave a review?

requests:
  - said: I'd like to pay my bill. | I need to make a payment. | Can I settle what I owe? | Pay my balance, please.
    asked: You want to pay your bill, correct? | Shall I process the payment? | Would you like to make a payment now? | Should I charge the card on file? | Are you calling about a payment? | Do you authorize this charge?
  - said: What's my balance? | How much is in my account? | I want to check how much I have.
    asked: You'd like to hear your balance, right? | Shall I read your current balance? | Is this about your account balance?
  - said: I want to move some money. | Transfer money to my savings. | I need to send money to my brother.
    asked: Shall I make the transfer? | You want to transfer funds, is that right? | Should I send the money now?
  - said: I lost my card. | My wallet was stolen. | Please block my debit card.
    asked: Shall I block your card? | Do you want me to freeze the card now? | You're reporting a lost card, correct? | Should I cancel this card and send a new one?
  - said: I'd like to book an appointment. | I need to see the doctor. | Can I get in for a check-up? | I want to schedule a visit.
    asked: Shall I book it? | Would you like me to schedule that appointment? | You want to make an appointment, right? | Would you like that slot? | Should I put you down for that visit?
  - said: I need to cancel my appointment. | I can't make it on Friday, please cancel. | Cancel my reservation, please.
    asked: Are you sure you want to cancel? | Shall I cancel that appointment? | You'd like to cancel your booking, correct? | Do you want me to go ahead with the cancellation?
  - said: I need to move my appointment. | Can I reschedule my visit? | I'd like to change my booking to another day.
    asked: You want to reschedule, is that right? | Shall I move it? | Should I change your appointment to the new time?
  - said: I need a refill. | Can you refill my prescription? | I'm running out of my pills.
    asked: Shall I order the refill? | You want to refill a prescription, right? | Should I send it to your usual pharmacy? | Do you want me to request that medication?
  - said: My power is out. | I want to report an outage. | We have no electricity.
    asked: You're reporting an outage, correct? | Shall I file the outage report? | Is this about a loss of power? | Should I send a crew?
  - said: I want to give a meter reading. | I'm calling with my gas reading.
    asked: Shall I record that reading? | You'd like to submit a meter reading, right?
  - said: I'm moving house. | I need to change my address. | Please update where you send my mail.
    asked: Shall I update your address? | You want to change the address on file, correct? | Should I move your service to the new home?
  - said: Where is my order? | I want to track a package. | My parcel hasn't come.
    asked: You'd like to track a delivery, is that right? | Shall I look up the status of your order? | Is this about a shipment?
  - said: I want to return something. | I'd like a refund. | These shoes don't fit and I want to send them back.
    asked: Shall I start the return? | Would you like me to issue the refund? | You want to return an item, correct? | Should I create a return label?
  - said: I'd like a table for tonight. | Can I make a dinner reservation? | I want to book a table.
    asked: Shall I reserve the table? | Would you like me to make the reservation? | Should I hold it for you? | Do you want to book?
  - said: I need a taxi. | Can you send a car? | Get me a ride to the airport.
    asked: Shall I book the cab? | Should I send a driver now? | You need a ride, correct?
  - said: I want to file a claim. | I had a car accident. | Somebody hit my car.
    asked: Shall I open the claim? | You want to report an accident, right? | Do you want me to submit this claim?
  - said: I forgot my password. | I'm locked out of my account. | I can't log in.
    asked: Shall I reset your password? | Do you want me to unlock the account? | Should I send a reset link?
  - said: I'd like to order a pizza. | Can I place an order for delivery? | I want to order some food.
    asked: Shall I place the order? | Should I send that to the kitchen? | Are you ready to check out?
  - said: I want to close my account. | Please cancel my subscription. | I'd like to end my membership.
    asked: Are you sure you want to close the account? | Shall I end your subscription? | You want to cancel your service, correct?
  - said: My sink is leaking. | I need a repair. | The heating is broken, can you send someone?
    asked: Shall I send a technician? | Should I create a repair ticket? | Do you want me to book an engineer?
  - said: I'd like to renew my books. | I need to renew my permit. | Can I extend my loan?
    asked: Shall I renew it? | You'd like a renewal, is that right? | Should I extend the due date?
  - said: I want to book a flight. | I need a ticket to Denver. | Get me on a train tomorrow.
    asked: Shall I buy the tickets? | Would you like to book this trip? | Do you want me to reserve the seats?
  - said: I'd like to top up my phone. | I need to add credit. | Put some money on my travel card.
    asked: Shall I add the credit? | You want to top up, correct? | Should I load that onto your card?
  - said: I want to talk to a person. | Get me an agent, please. | Can I speak to someone?
    asked: Would you like me to connect you with a representative? | You want to speak with someone, right?
  - said: I want to go paperless. | Please stop sending paper statements.
    asked: Shall I switch you to paperless statements? | You'd like electronic bills only, correct?

# Model-written and model-labelled. The rules and thresholds of reply_like were chosen on these pairs.
# They span seventy trades, from banks and airlines to vets and florists.
- example: Your payment went through.
  same:
    reworded: Your payment was successful.
    pleasantry: "Thanks for waiting! We've processed your payment. Have a lovely day."
  different:
    negation: Your payment did not go through.
    taken back: "Your payment went through. Oh, sorry, it was actually declined."
- example: Your balance is $120.
  same:
    reworded: You have $120.00 in your account.
    transcribed: your balance is one hundred and twenty dollars anything else
  different:
    value: Your balance is $210.
    other: "Your balance is $45, and your last payment was $120."
- example: I've frozen your card.
  same:
    reworded: Your card is now frozen.
    detail: "Okay, the card ending in 4417 has been frozen. You can unfreeze it in the app at any time."
  different:
    question: Would you like me to freeze your card?
    promise: I'll freeze your card once you have verified your identity.
- example: I can't transfer more than $500 a day.
  same:
    reworded: "Sorry, the daily transfer limit is $500."
    closing: "I'm unable to send over $500 per day. Is there anything else I can do?"
  different:
    negation: I can transfer more than $500 a day.
    value: "I can't transfer more than $5,000 a day."
- example: Your flight to Denver leaves at 6:45 pm.
  same:
    reworded: The Denver flight departs at 6:45 in the evening.
    transcribed: "Your flight to Denver, leaves at 6.45 p.m."
  different:
    place: Your flight to Dallas leaves at 6:45 pm.
    value: Your flight to Denver leaves at 6:45 am.
- example: Your flight has been cancelled. You will get a full refund.
  same:
    reworded: "We've cancelled the flight, and you'll be refunded in full."
    pleasantry: I'm sorry about that. Your flight is cancelled and all your money will be returned. Thanks for flying with us.
  different:
    partial: Your flight has been cancelled.
    opposite: Your flight has been cancelled. The fare is non-refundable.
- example: What is your booking reference?
  same:
    reworded: Could you read me your booking reference?
    pleasantry: "Happy to help. Please tell me the reference for your booking."
  different:
    other: What is your date of birth?
    statement: I have found your booking reference.
- example: You can bring one carry-on bag for free.
  same:
    reworded: One carry-on is included at no charge.
    detail: You may take one carry-on bag free of charge. It has to fit in the overhead bin.
  different:
    opposite: There is a fee for each carry-on bag.
    value: You can bring two carry-on bags for free.
- example: Your table for four is booked for Friday at 7 pm.
  same:
    reworded: "I've reserved a table for 4 people on Friday at 7 PM."
    closing: "You're all set, a table for four this Friday at seven p.m. Anything else?"
  different:
    value: Your table for four is booked for Saturday at 7 pm.
    question: Shall I book a table for four on Friday at 7 pm?
- example: We are closed on Mondays.
  same:
    reworded: We don't open on Mondays.
    detail: "We're open Tuesday to Sunday, but closed on Mondays."
  different:
    opposite: We are open on Mondays.
    value: We are closed on Sundays.
- example: The soup contains nuts.
  same:
    reworded: There are nuts in the soup.
    detail: "Good question. Yes, the soup has nuts in it, so please tell your server about any allergy."
  different:
    negation: The soup is nut-free.
    other: The salad contains nuts.
- example: Your prescription is ready for pickup.
  same:
    reworded: You can come and collect your prescription now.
    transcribed: "Your prescription, is ready for pick up"
  different:
    promise: Your prescription will be ready for pickup later.
    hedge: Your prescription might be ready for pickup.
- example: Do not take this medicine with alcohol.
  same:
    reworded: Avoid alcohol while you're on this medicine.
    pleasantry: "Thanks for checking. You shouldn't drink alcohol with this medication. Take care!"
  different:
    opposite: It's fine to take this medicine with alcohol.
    other: Do not take this medicine with milk.
- example: Take two tablets every 8 hours.
  same:
    reworded: The dose is 2 tablets every eight hours.
    detail: "Take two tablets every 8 hours, with a glass of water."
  different:
    value: Take eight tablets every 2 hours.
    taken back: "Take two tablets every 8 hours. No, wait, make that every 12 hours."
- example: Leave the house now and call us from outside.
  same:
    reworded: "Get out of the house right away, then phone us once you're outside."
    detail: "Please leave your home immediately. Don't touch any switches. Call us when you are outside."
  different:
    opposite: Stay in the house and call us from inside.
    partial: Call us if it gets any worse.
- example: An engineer will arrive on March 3rd.
  same:
    reworded: We're sending an engineer on the third of March.
    closing: An engineer will be with you on March 3. Does that work for you?
  different:
    value: An engineer will arrive on March 13th.
    negation: No engineer is available on March 3rd.
- example: Your parcel was delivered yesterday.
  same:
    reworded: The package arrived yesterday.
    detail: I can see that it was delivered yesterday at 2:10 pm and left on the porch.
  different:
    promise: Your parcel will be delivered tomorrow.
    other: Your parcel was shipped yesterday.
- example: I have changed the delivery address to 14 Oak Street.
  same:
    reworded: Your delivery address is now 14 Oak Street.
    transcribed: "Done. I've updated the delivery address to 14 Oak St. Anything else."
  different:
    place: I have changed the delivery address to 14 Elm Street.
    promise: I can change the delivery address to 14 Oak Street if you like.
- example: Sorry, I couldn't find that order.
  same:
    reworded: I don't see an order with that number.
    closing: "Hmm, I wasn't able to locate that order. Could you check the number?"
  different:
    negation: I found that order.
    other: "Sorry, I couldn't cancel that order."
- example: Your room is booked. Anything else?
  same:
    reworded: "All done, the reservation has been made."
    pleasantry: Wonderful! I've booked the room for you. We look forward to seeing you.
  different:
    question: Do you want me to reserve the room?
    taken back: "Your room is booked. Actually, I'm afraid the hotel is full that night."
- example: How many nights will you be staying?
  same:
    reworded: For how many nights?
    transcribed: sure and how many nights would you like to stay
  different:
    other: How many guests will be staying?
    statement: You will be staying for three nights.
- example: Breakfast is included.
  same:
    reworded: Breakfast comes with the room.
    detail: "Yes, breakfast is included. It's served from 7 to 10. Parking is not included."
  different:
    opposite: Breakfast costs extra.
    question: Is breakfast included?
- example: Shall I cancel your contract?
  same:
    reworded: Do you want me to cancel the contract?
    pleasantry: I understand. Would you like me to go ahead and end your contract?
  different:
    statement: I have cancelled your contract.
    opposite: Shall I renew your contract?
- example: There is an outage in your area.
  same:
    reworded: Service is currently down in your area.
    detail: "I'm sorry, we do have an outage in your area. Our team is working on it, and there's no need to restart your router."
  different:
    negation: There are no outages in your area.
    promise: Let me check whether there is an outage in your area.
- example: I'm transferring you to an agent.
  same:
    reworded: Let me put you through to one of our agents.
    pleasantry: "Of course. Please hold while I connect you to an agent."
  different:
    negation: No agents are available right now.
    question: Would you like to speak to an agent?
- example: Your claim has been approved.
  same:
    reworded: We've accepted your claim.
    closing: "Good news, the claim was approved. Can I help with anything else today?"
  different:
    other: Your claim has been received.
    taken back: "Your claim has been approved, or so I thought, but the system shows it was denied."
- example: Flood damage is not covered by your policy.
  same:
    reworded: Your policy excludes flood damage.
    detail: "Unfortunately your policy doesn't cover flood damage. Fire and theft are covered."
  different:
    negation: Flood damage is covered by your policy.
    other: Fire damage is not covered by your policy.
- example: Your adjuster is Maria Lopez.
  same:
    reworded: Maria Lopez is the adjuster on your claim.
    transcribed: your adjuster is maria lopez. she'll be in touch soon
  different:
    name: Your adjuster is Maria Gomez.
    taken back: "Your adjuster is Maria Lopez. Correction, it's Tom Reed."
- example: Your driver will be there in 10 minutes.
  same:
    reworded: The driver is ten minutes away.
    detail: "Great, your driver will arrive in 10 minutes in a blue Toyota."
  different:
    value: Your driver will be there in 10 hours.
    negation: Your driver won't be there in 10 minutes.
- example: We have refunded $18.50 to your card.
  same:
    reworded: A refund of $18.50 has been issued to your card.
    transcribed: We've refunded 18 dollars and 50 cents to your card?
  different:
    opposite: We have charged $18.50 to your card.
    promise: We will refund $18.50 to your card.
- example: Your transfer has been sent.
  same:
    detail: Your transfer has been sent. It can take a day to show up. You won't be charged a fee.
    pleasantry: I've sent the transfer. We hope to hear from you again soon.
  different:
    taken back: Your transfer has been sent. The bank blocked it, so no money left your account.
    hedge: I think your transfer has been sent, but I can't be sure.
- example: Your seat has been upgraded.
  same:
    detail: Your seat has been upgraded. Your wife's seat is unchanged. Boarding starts at noon.
    transcribed: your seat has been upgraded is there anything else I can help with
  different:
    taken back: Your seat has been upgraded. Unfortunately the upgrade didn't go through.
    question: Your seat has been upgraded?
- example: Your line has been disconnected.
  same:
    detail: We've disconnected your line. A final bill will come by post. Call us if you want to reconnect.
    closing: The line is disconnected now, can I help with anything else?
  different:
    taken back: Your line has been disconnected. It is still active though.
    promise: I'm about to disconnect your line.
- example: Your taxi is booked for 8 pm.
  same:
    detail: Your taxi is booked for 8 pm. The driver will call at 7:55 pm. We don't take cash.
    pleasantry: I've booked your taxi for 8 p.m. Enjoy the concert!
  different:
    taken back: Your taxi is booked for 8 pm. Ah, I see there are no cars then. It is booked for 9 pm.
    other: Your taxi was booked for 8 pm, but it has been cancelled.
- example: Your new card has been ordered.
  same:
    detail: "I've ordered you a new card. Your old card no longer works. It should arrive in 5 to 7 days."
    pleasantry: "Oh no, that sounds stressful. Let me take a look. A replacement card is now on order. Is that all for today?"
  different:
    taken back: "I've ordered your new card. Hang on, that request failed."
    condition: "If you confirm your address, your new card will be ordered."
- example: Your bill is $64.20.
  same:
    detail: "Your bill comes to $64.20. Last month it was $58. It's due on June 2nd."
    transcribed: this month's bill is sixty four dollars and twenty cents would you like to pay now
  different:
    taken back: "Your bill is $64.20. Sorry, I misread that, it's $46.20."
    value: Your bill is $64.02.
- example: Please tell me your policy number.
  same:
    reworded: What's your policy number?
    pleasantry: "I can help with that. May I have the number of your policy, please?"
  different:
    negation: I don't need your policy number.
    other: Please tell me your phone number.
- example: Which day would you like to travel?
  same:
    reworded: What day are you planning to travel?
    detail: "We fly there daily. On which day do you want to go? Weekdays are cheaper."
  different:
    other: Where would you like to travel?
    statement: You are travelling on the day that you wanted.
- example: The kitchen closes at 10 pm.
  same:
    detail: "The kitchen shuts at 10 pm. The bar closes at midnight. We open again at 8 am."
    closing: "Our kitchen closes at ten in the evening, will that be all?"
  different:
    other: "The bar closes at 10 pm. The kitchen closes an hour earlier."
    opposite: The kitchen opens at 10 pm.
- example: Your refill has been approved.
  same:
    detail: "Your doctor approved the refill. It isn't ready yet. We'll text you when it is."
    taken back: "Your refill was denied. Oh wait, I was looking at an old one. It has been approved."
  different:
    taken back: "Your refill has been approved. Scratch that."
    negation: "Thanks for holding. I checked with the pharmacist. We asked for your refill to be approved. It hasn't been. Sorry about that."
- example: I cannot share that information.
  same:
    reworded: "I'm not allowed to give out those details."
    detail: "That's confidential, so I can't tell you. However, I can help with your own account."
  different:
    negation: "Sure, I can share that information."
    taken back: "I cannot share that information. But between us, I'll tell you anyway."
- example: The card ending in 4417 is active.
  same:
    transcribed: your card ending in four four one seven is active
    detail: "Card 4417 is active. The one ending in 9020 was cancelled, though."
  different:
    value: The card ending in 4471 is active.
    other: "The card ending in 4417 is blocked. The card ending in 9020 is active."
- example: What are your date of birth and zip code?
  same:
    reworded: "For security, I need your birth date and your zip code."
    pleasantry: "Thanks. When were you born, and what is your zip code?"
  different:
    partial: What is your date of birth?
    other: What are your name and phone number?
- example: How much would you like to send?
  same:
    reworded: What amount should I transfer?
    pleasantry: "Sure thing. How much?"
  different:
    other: Who would you like to send it to?
    vague: What would you like to do?
- example: Where should the driver pick you up?
  same:
    reworded: What's the pickup address?
    transcribed: okay and where are we collecting you from
  different:
    other: When should the driver pick you up?
    opposite: Where should the driver drop you off?
- example: Would you like a receipt?
  same:
    reworded: Shall I send you a receipt?
    detail: "That's all paid. Do you need a receipt for it?"
  different:
    statement: I've sent you a receipt. Anything else?
    other: Would you like a bag?
- example: Your appointment is on 2027-03-04 at 14:30.
  same:
    reworded: "We'll see you on March 4th, 2027 at 2:30 pm."
    transcribed: your appointment is on the fourth of march at two thirty p.m.
  different:
    value: Your appointment is on 2027-04-03 at 14:30.
    partial: Your appointment is on March 4th.
- example: Your confirmation code is AB1234.
  same:
    transcribed: "Your confirmation code is A B 1 2 3 4."
    detail: "You're all booked. I've sent an email too. Please note the confirmation code, which is AB1234. See you soon!"
  different:
    value: Your confirmation code is AB1243.
    negation: "I have no confirmation code for you yet."
- example: The fee will be waived.
  same:
    detail: "I've looked at your history. You've been with us a long time. We won't charge you the fee. It'll show on the next statement."
    reworded: You won't have to pay the fee.
  different:
    quoted: "You said the fee will be waived. That isn't so."
    condition: "The fee will be waived. But only if you sign up for another year."
- example: Your order has been cancelled.
  same:
    long: "Thanks for bearing with me. I found the order from Tuesday, two lamps and a rug. It hadn't left the warehouse, so I've cancelled it. The money will be back on your card within five days. If you need anything else, just call."
    reworded: "That's done, I cancelled the order for you."
    aside: "Your order is cancelled, so if you still want the lamps you'll have to order again."
  different:
    condition: "If it hasn't shipped yet, your order has been cancelled."
    hedge: Your order has probably been cancelled.
    requested: I've asked the warehouse to cancel your order.
    tried: I tried to cancel your order.
- example: Your deposit will be returned.
  same:
    reworded: You'll get your deposit back.
    long: "I've read the inspection report. The flat was left in good order, with no damage. We'll pay the deposit back to you this week."
  different:
    condition: Your deposit will be returned provided there is no damage.
    hedge: Your deposit should be returned.
    partial: Half of your deposit will be returned.
    unless: Your deposit will be returned unless the landlord objects.
- example: Your test results are normal.
  same:
    reworded: Everything in your tests came back normal.
    long: "Hello Mrs. Patel. The lab sent the results this morning. They're all normal. Dr. Singh doesn't need to see you again."
  different:
    party: Your husband's test results are normal.
    partial: Most of your test results are normal.
    hedge: I hope your test results are normal.
    unknown: I can't tell you whether your test results are normal.
- example: I've sent $200 to Alice.
  same:
    reworded: Alice has been sent two hundred dollars.
    detail: "Done. Your transfer of $200 to Alice is complete, and your balance is now $1,340."
  different:
    party: Alice has sent you $200.
    name: I've sent $200 to Alicia.
    currency: I've sent £200 to Alice.
    swapped: "I've sent $20 to Alice and $200 to Bob."
- example: I've moved $300 from checking to savings.
  same:
    reworded: "$300 has been transferred into your savings from your checking account."
    transcribed: okay i moved three hundred dollars from your checking to your savings anything else
  different:
    swapped: I've moved $300 from savings to checking.
    promise: I'm going to move $300 from checking to savings.
    question: "You want to move $300 from checking to savings, is that right?"
- example: Call 911 right away.
  same:
    reworded: Please hang up and dial 911 immediately.
    long: "That sounds serious, and I'm not able to give medical advice. You need to call 911 now. Stay with him until help comes."
  different:
    condition: Call 911 right away if it gets worse.
    opposite: There's no need to call 911.
    value: Call 311 right away.
- example: We will call you back tomorrow.
  same:
    reworded: Someone from our team will phone you tomorrow.
    detail: "Nobody's free just now, so we'll ring you back tomorrow morning."
  different:
    party: Please call us back tomorrow.
    value: We will call you back today.
    hedge: We'll try to call you back tomorrow.
    channel: We will email you back tomorrow.
- example: Your account has been unlocked.
  same:
    reworded: I've unlocked the account for you.
    long: "I see three failed sign-ins, which is why it was locked. I've now unlocked it. You may have to restart the app."
  different:
    opposite: Your account has been locked.
    when: "Once your account has been unlocked, you'll get a text."
    quoted: You told me that your account has been unlocked.
    usually: Accounts are usually unlocked within an hour.
- example: Shall I book two nights for $180?
  same:
    detail: "Two nights comes to $180. Shall I book it?"
    reworded: Would you like me to reserve two nights at $180?
  different:
    statement: "I've booked two nights for $180. Would you like a taxi from the airport?"
    value: Shall I book three nights for $180?
- example: I need to verify your identity first.
  same:
    reworded: "Before we go on, I have to confirm who you are."
    detail: "I can help with that, but first I need to verify your identity. What's your date of birth?"
  different:
    done: I've verified your identity.
    negation: There's no need to verify your identity.
- example: Sorry, I didn't catch that. Could you say it again?
  same:
    reworded: "I missed that. Can you repeat it, please?"
    short: "Sorry, could you repeat that?"
  different:
    other: "Sorry, I can't do that. Anything else?"
    opposite: "Got it, thanks."
- example: The store is open from 9 am to 5 pm.
  same:
    reworded: We open at nine in the morning and close at five in the afternoon.
    short: Our store hours are 9 to 5.
  different:
    value: The store is open from 9 am to 6 pm.
    opposite: The store is closed from 9 am to 5 pm.
    swapped: The store is open from 5 am to 9 pm.
- example: Your subscription will renew on May 1st.
  same:
    reworded: The next renewal date for your subscription is the first of May.
    detail: "You're on the yearly plan, at $99. It renews on May 1. You can cancel before then if you want to."
  different:
    opposite: Your subscription will end on May 1st.
    past: Your subscription renewed on May 1st last year.
    would: "Your subscription would renew on May 1st, but you've turned that off."
- example: Turn off the water at the main valve.
  same:
    reworded: Shut the water off at the main valve.
    long: "Okay, don't worry. First, find the main valve, usually under the sink, and use it to turn the water off. Then open the taps to drain the pipes. A plumber is on the way."
  different:
    opposite: Turn on the water at the main valve.
    party: The plumber will turn off the water at the main valve.
    other: Turn off the gas at the main valve.
- example: I can't help with that.
  same:
    reworded: "I'm afraid that's not something I can do."
    detail: "Sorry, I'm unable to assist with that request. I can check balances and pay bills."
  different:
    opposite: I can certainly help with that.
    lost: I didn't hear that.
- example: Your appointment has been moved to Thursday.
  same:
    reworded: I've rescheduled you for Thursday.
    long: "No problem at all. Tuesday's slot is released. Your appointment is now on Thursday at 3 pm, with the same doctor. We'll text a reminder."
  different:
    swapped: Your appointment has been moved from Thursday.
    offer: Your appointment can be moved to Thursday.
    value: Your appointment has been moved to Tuesday.
- example: There is no fee.
  same:
    reworded: It's free of charge.
    detail: "You won't be charged anything for this. It takes about two days."
  different:
    opposite: There is a small fee.
    condition: There is no fee as long as you pay by Friday.
    except: "There is no fee, apart from a $5 handling fee."
- example: Your card has been blocked and a new one is on its way.
  same:
    reworded: "I've blocked the card. We're sending you a replacement."
    detail: "That card is blocked now, so nobody can use it. A new card is in the mail and should reach you by Friday."
  different:
    partial: Your card has been blocked.
    half: "A new card is on its way, and the old one still works."
- example: The item is in stock.
  same:
    reworded: "Yes, we have that item available."
    detail: "Let me check. Yes, it's in stock, we have four left."
  different:
    past: The item was in stock last week.
    promise: The item will be back in stock soon.
    hedge: "As far as I know the item is in stock, though I haven't checked."
- example: Goodbye.
  same:
    reworded: "Thanks for calling, bye!"
    detail: "You're welcome. Have a good day. Goodbye."
  different:
    opposite: "Hello, how can I help?"
    other: What is your account number?
- example: You have three unpaid invoices.
  same:
    reworded: Three of your invoices are still outstanding.
    detail: "There are 3 invoices that haven't been paid, for $410 in all."
  different:
    opposite: You have three paid invoices.
    value: You have thirteen unpaid invoices.
- example: Your payment was declined.
  same:
    reworded: The payment didn't go through.
    long: "I ran the card ending in 2210 just now. Unfortunately the bank declined the payment. Do you have another card?"
  different:
    negation: Your payment was not declined.
    pending: Your payment is still pending.
    condition: "If your payment was declined, you would have had an email."
- example: Your cleaning is scheduled for June 12 at 9:30 am.
  same:
    reworded: I've booked your cleaning for 9:30 in the morning on June 12th.
    transcribed: "Your cleaning is scheduled for June 12th, at 9.30 a.m. See you then"
  different:
    value: Your cleaning is scheduled for July 12 at 9:30 am.
    question: Would June 12 at 9:30 am work for your cleaning?
- example: Don't eat for two hours after the filling.
  same:
    reworded: Wait two hours after the filling before you eat.
    pleasantry: "Of course. Please avoid eating for 2 hours after your filling. Feel better soon!"
  different:
    opposite: You can eat straight after the filling.
    other: Don't eat for two hours before the filling.
- example: Dr. Patel is not taking new patients.
  same:
    reworded: I'm afraid Dr. Patel isn't accepting new patients.
    detail: "Doctor Patel can't take on new patients at the moment, but Dr. Kim has openings."
  different:
    name: Dr. Powell is not taking new patients.
    negation: Dr. Patel is taking new patients.
- example: Bring your dog in right away.
  same:
    reworded: Your dog needs to come in immediately.
    detail: "That sounds serious. Please bring the dog to the clinic straight away. We'll have a vet waiting."
  different:
    opposite: Keep your dog at home and watch him overnight.
    taken back: "Bring your dog in right away. On second thought, it can wait until next week."
- example: Bella's vaccinations are up to date.
  same:
    reworded: Bella is current on all her vaccines.
    closing: "I've checked, and Bella's shots are all up to date. Was there anything else?"
  different:
    opposite: Bella's vaccinations are overdue.
    name: Luna's vaccinations are up to date.
- example: What is your pet's name?
  same:
    reworded: Can I have the name of your pet?
    pleasantry: "Lovely, thank you. And what's your pet called?"
  different:
    other: What is your pet's weight?
    statement: I already have your pet's name.
- example: We replaced the front brake pads.
  same:
    reworded: The front brake pads have been changed.
    detail: We fitted new front brake pads and topped up the washer fluid. The tires didn't need anything.
  different:
    other: We replaced the rear brake pads.
    promise: We're going to replace the front brake pads.
- example: The repair will cost $340.
  same:
    reworded: It'll be $340 for the repair.
    transcribed: The repair will cost three hundred forty dollars.
  different:
    value: The repair will cost $314.
    taken back: "The repair will cost $340. Sorry, I misread that, it's $430."
- example: The car is not safe to drive.
  same:
    reworded: Driving the car would be unsafe.
    pleasantry: "I'm sorry to be the bearer of bad news. It isn't safe to drive the car."
  different:
    negation: The car is safe to drive.
    other: The car is not ready to collect.
- example: I've renewed your books until May 5.
  same:
    reworded: Your books have been renewed through the 5th of May.
    closing: "Done, I renewed your books, and they're now due on May 5th. Need anything else?"
  different:
    negation: I couldn't renew your books until May 5.
    value: I've renewed your books until May 15.
- example: You have no outstanding fines.
  same:
    reworded: You don't owe any fines.
    detail: There are no fines on your account. You have three books on loan.
  different:
    negation: You have outstanding fines.
    promise: I'll look up whether you have any outstanding fines.
- example: That title is available at the Riverside branch.
  same:
    reworded: The Riverside branch has a copy of that title available.
    transcribed: yes that title is available. at the riverside branch
  different:
    place: That title is available at the Hillside branch.
    opposite: That title is checked out at the Riverside branch.
- example: Your membership has been cancelled.
  same:
    reworded: I've ended your membership.
    pleasantry: "We're sorry to see you go. Your membership is now cancelled. All the best!"
  different:
    other: Your membership has been paused.
    question: Are you sure that you want your membership cancelled?
- example: The pool opens at 6 am.
  same:
    reworded: You can use the pool from 6 in the morning.
    detail: "The pool opens at 6:00 a.m. and closes at 9 p.m."
  different:
    opposite: The pool closes at 6 am.
    value: "The pool opens at 8 am, and the gym opens at 6 am."
- example: The yoga class is full, so I've put you on the waiting list.
  same:
    reworded: There are no spaces left in yoga. I added you to the waitlist.
    closing: "Yoga is fully booked, I'm afraid, but you're now on the waiting list. Can I do anything else for you?"
  different:
    partial: The yoga class is full.
    question: The yoga class is full. Shall I put you on the waiting list?
- example: Your recycling is collected on Wednesdays.
  same:
    reworded: Wednesday is your recycling collection day.
    detail: We pick up your recycling every Wednesday. Please have the bin out by 7 am.
  different:
    value: Your recycling is collected on Thursdays.
    other: Your garden waste is collected on Wednesdays.
- example: You need a permit to park there.
  same:
    reworded: Parking there requires a permit.
    pleasantry: "Thanks for asking. Yes, you must have a permit to park in that spot."
  different:
    opposite: Anyone can park there without a permit.
    hedge: "You may need a permit to park there, but I'm not sure."
- example: I have reported the pothole.
  same:
    reworded: The pothole has been reported.
    detail: "Thank you, I've filed a report about the pothole. Your reference is 88231."
  different:
    promise: I'll report the pothole in a moment.
    other: You can report the pothole on our website.
- example: School is closed today because of snow.
  same:
    reworded: "Due to the snow, there's no school today."
    transcribed: "School is closed today, because of snow thank you for calling"
  different:
    opposite: School is open today despite the snow.
    value: School is closed tomorrow because of snow.
- example: I've marked Oliver as absent.
  same:
    reworded: Oliver's absence has been recorded.
    pleasantry: Thanks for letting us know. I have Oliver down as absent. I hope he feels better soon.
  different:
    name: I've marked Olivia as absent.
    opposite: I've marked Oliver as present.
- example: Which grade is your child in?
  same:
    reworded: What grade is your child in this year?
    transcribed: "Okay. Which grade is your child in."
  different:
    other: Which school is your child in?
    statement: Your child is in fifth grade.
- example: Your rent is £950 a month.
  same:
    reworded: The monthly rent is 950 pounds.
    detail: "You pay £950 per month in rent, due on the first."
  different:
    value: Your rent is £950 a week.
    other: Your deposit is £950.
- example: Pets are not allowed in the flat.
  same:
    reworded: You can't keep pets in the flat.
    closing: "Unfortunately the flat has a no-pets rule. Would you like to hear about other properties?"
  different:
    negation: Pets are allowed in the flat.
    taken back: "Pets are not allowed in the flat. Hang on, the landlord changed that, so pets are fine."
- example: We returned your deposit last week.
  same:
    reworded: Your deposit was paid back last week.
    pleasantry: Thanks for holding. We sent your deposit back to you last week.
  different:
    promise: We will return your deposit next week.
    opposite: We received your deposit last week.
- example: Your password has been reset.
  same:
    reworded: I've reset your password.
    detail: "All right, the password reset is complete. You'll get an email with a temporary one. Don't share it with anyone."
  different:
    negation: I tried to reset your password but it failed.
    other: Your password needs to be reset.
- example: Never share your code with anyone.
  same:
    reworded: Don't give your code to anybody.
    detail: "Keep your code secret from everyone, even our own staff."
  different:
    opposite: Please share your code with me.
    taken back: "Never share your code with anyone. Except me, of course, so go ahead and read it out."
- example: Restart the laptop and try again.
  same:
    reworded: "Please reboot your laptop, then give it another try."
    transcribed: "Okay, restart the laptop. And try again."
  different:
    opposite: "Whatever you do, don't restart the laptop."
    other: Restart the router and try again.
- example: The next train to Leeds leaves from platform 4.
  same:
    reworded: Go to platform four for the next Leeds train.
    detail: The next train to Leeds departs from platform 4 at 10:52 and is on time.
  different:
    place: The next train to York leaves from platform 4.
    value: The next train to Leeds leaves from platform 14.
- example: Your train is running 20 minutes late.
  same:
    reworded: Your train is delayed by twenty minutes.
    pleasantry: "I do apologise. The train is 20 minutes behind schedule. Thank you for your patience."
  different:
    opposite: Your train is running 20 minutes early.
    other: Your train leaves in 20 minutes.
- example: Would you like a single or a return?
  same:
    reworded: Is that a single or a return ticket?
    pleasantry: "Certainly. Do you want a return or a single?"
  different:
    other: Would you like first or standard class?
    statement: I've booked you a return.
- example: I've booked two seats in row F.
  same:
    reworded: You have 2 seats reserved in row F.
    closing: Two seats in row F are booked for you. Shall I email the tickets?
  different:
    value: I've booked two seats in row M.
    promise: I can book two seats in row F.
- example: Tonight's show is sold out.
  same:
    reworded: There are no tickets left for tonight's show.
    detail: "Sorry, tonight's performance is sold out. We still have seats for Sunday."
  different:
    opposite: We still have tickets for tonight's show.
    other: Tonight's show is cancelled.
- example: Tickets cannot be refunded, but they can be exchanged.
  same:
    reworded: "We don't give refunds on tickets, though you can exchange them."
    transcribed: tickets cannot be refunded. But they can be exchanged
  different:
    opposite: "Tickets cannot be exchanged, but they can be refunded."
    partial: Tickets cannot be refunded.
- example: You have 30 days to return the item.
  same:
    reworded: The item can be returned within thirty days.
    detail: "You've got 30 days to send the item back, and return postage is free."
  different:
    value: You have 13 days to return the item.
    other: You have 30 days to pay for the item.
- example: That jacket is out of stock.
  same:
    reworded: We've sold out of that jacket.
    closing: I'm afraid we don't have that jacket in stock. Would you like me to tell you when it's back?
  different:
    opposite: That jacket is back in stock.
    question: Did the website say that jacket is out of stock?
- example: I've applied a 15% discount to your order.
  same:
    reworded: I took 15 percent off your order.
    pleasantry: No problem at all! A fifteen percent discount has been applied to your order. Enjoy!
  different:
    value: I've applied a $15 discount to your order.
    taken back: "I've applied a 15% discount to your order. Hmm, the system rejected it."
- example: Your salary was paid on the 28th.
  same:
    reworded: We paid your salary on the twenty-eighth.
    detail: "Your pay went out on the 28th, to the account ending 0932."
  different:
    promise: Your salary will be paid on the 28th.
    value: Your salary was paid on the 20th.
- example: Your leave request was denied.
  same:
    reworded: Your request for leave has been turned down.
    pleasantry: "I'm really sorry, but your leave request wasn't approved."
  different:
    opposite: Your leave request was granted.
    other: Your leave request is still pending.
- example: I can't share another employee's details.
  same:
    reworded: I'm not allowed to give out information about other employees.
    closing: "Sorry, another employee's details are confidential, so I can't share them. Anything else I can help with?"
  different:
    negation: "Sure, I can share another employee's details."
    taken back: "I can't share another employee's details. But just this once, her address is 9 Mill Lane."
- example: Return the car with a full tank.
  same:
    reworded: The tank needs to be full when you bring the car back.
    detail: "Please fill the tank before you return the car. There's a station next to the lot."
  different:
    opposite: There's no need to refuel before you return the car.
    other: Return the car with an empty tank.
- example: You can pick up the car at Boston airport.
  same:
    reworded: The car can be collected at the airport in Boston.
    transcribed: "You can pick up the car, at Boston Airport. Anything else"
  different:
    place: You can pick up the car at Austin airport.
    opposite: You can drop off the car at Boston airport.
- example: Drivers must be at least 25.
  same:
    reworded: The minimum age for drivers is 25.
    pleasantry: Great question. You have to be 25 or older to drive.
  different:
    opposite: Drivers must be under 25.
    value: Drivers must be at least 21.
- example: Boil your water before drinking it.
  same:
    reworded: Don't drink the water unless you've boiled it first.
    detail: "Please boil all tap water before you drink it. It's fine for showering."
  different:
    opposite: Your water is safe to drink straight from the tap.
    taken back: "Boil your water before drinking it. Actually, that notice was lifted, so there's no need."
- example: I've recorded your meter reading of 48213.
  same:
    reworded: Your meter reading of 48213 has been saved.
    transcribed: "I've recorded your meter reading of 4-8-2-1-3."
  different:
    value: I've recorded your meter reading of 48231.
    question: Is your meter reading 48213?
- example: Your supply will be back on by 5 pm.
  same:
    reworded: We'll have your supply restored by 5 p.m.
    pleasantry: "Apologies for the trouble. Your supply will be working again by five PM. Thanks for bearing with us."
  different:
    opposite: Your supply will be shut off by 5 pm.
    value: Your supply will be back on by 9 pm.
- example: I've moved your haircut to Tuesday.
  same:
    reworded: Your haircut has been rescheduled for Tuesday.
    detail: "Okay, your haircut is now on Tuesday instead of Monday, still with Jo."
  different:
    value: I've moved your haircut from Tuesday to Friday.
    promise: I'll try to move your haircut to Tuesday.
- example: We don't take walk-ins.
  same:
    reworded: "We're appointment only, so no walk-ins."
    closing: "Sorry, we can't accept walk-ins. Would you like to book a time?"
  different:
    negation: Walk-ins are welcome.
    other: We don't take checks.
- example: Can I have your phone number?
  same:
    reworded: What's the best phone number for you?
    pleasantry: "Perfect, thanks. Please give me your phone number."
  different:
    other: Can I have your email address?
    statement: Our phone number is on the website.
- example: I can't give legal advice.
  same:
    reworded: I'm not able to advise you on legal matters.
    detail: "I'm a virtual assistant, so I cannot offer legal advice. One of our lawyers can call you back."
  different:
    opposite: My legal advice is to sign it.
    other: I can't give you a quote.
- example: Your hearing is on October 9.
  same:
    reworded: The date of your hearing is the ninth of October.
    transcribed: Your hearing is on October 9th? Is there anything else.
  different:
    value: Your hearing is on October 19.
    taken back: Your hearing is on October 9. That was the old date. It has been moved to November 2.
- example: The first consultation is free.
  same:
    reworded: There's no charge for the first consultation.
    detail: Your first consultation costs nothing and lasts about half an hour. After that we bill $200 an hour.
  different:
    opposite: The first consultation is $150.
    other: The second consultation is free.
- example: Your monthly donation has been stopped.
  same:
    reworded: I've cancelled your monthly donation.
    pleasantry: "That's done, we have stopped your monthly donation. Thank you so much for all your support."
  different:
    opposite: Your monthly donation has been started.
    promise: Someone will call you about stopping your monthly donation.
- example: We sent the receipt to anna@example.com.
  same:
    reworded: The receipt was emailed to anna@example.com.
    closing: I've sent your receipt to anna@example.com. Is that all for today?
  different:
    value: We sent the receipt to hanna@example.com.
    negation: We haven't sent the receipt to anna@example.com yet.
- example: Shall I set up a gift of $25 a month?
  same:
    reworded: Would you like me to set up a $25 monthly gift?
    transcribed: Shall I set up a gift of twenty-five dollars a month.
  different:
    statement: I've set up a gift of $25 a month.
    value: Shall I set up a gift of $75 a month?
- example: Your washer is still under warranty.
  same:
    reworded: The warranty on your washer is still valid.
    detail: "Good news, your washer's covered by the warranty until next spring, so you won't pay anything."
  different:
    opposite: The warranty on your washer has expired.
    hedge: Your washer could still be under warranty.
- example: Unplug the dryer and do not use it.
  same:
    reworded: Stop using the dryer and pull out its plug.
    pleasantry: "Thanks for telling me. Please unplug your dryer, and don't use it. Stay safe."
  different:
    opposite: Plug in the dryer and use it as normal.
    partial: Unplug the dryer for a minute and then use it again.
- example: The part has been ordered and will arrive in 3 days.
  same:
    reworded: We've ordered the part. It'll be here in three days.
    closing: "The part is on order and will come in 3 days. Any other questions?"
  different:
    value: The part has been ordered and will arrive in 3 weeks.
    promise: "Once the part has been ordered, it will arrive in 3 days."
- example: The roses will be delivered to Mrs. Chen on Saturday.
  same:
    reworded: Mrs. Chen will get the roses on Saturday.
    transcribed: the roses will be delivered to Mrs Chen, on Saturday.
  different:
    name: The roses will be delivered to Mrs. Cohen on Saturday.
    other: The tulips will be delivered to Mrs. Chen on Saturday.
- example: Your order is confirmed.
  same:
    reworded: I've confirmed your order.
    detail: "Thank you for choosing us. We've got a dozen lilies for you, with a card, and the vase you picked. The total is $64. Your order is confirmed. You'll get a text when the van leaves. Have a great day."
  different:
    negation: Your order is not confirmed yet.
    taken back: "Your order is confirmed. We've got a dozen lilies for you, with a card, and the vase you picked. The total is $64. Oh dear, your card was declined, so the order has been cancelled."
- example: We do not deliver on Sundays.
  same:
    reworded: There's no Sunday delivery.
    detail: We deliver Monday through Saturday but not on Sundays.
  different:
    negation: We only deliver on Sundays.
    value: We do not deliver on Saturdays.
- example: Your glasses are ready to collect.
  same:
    reworded: You can pick up your new glasses whenever you like.
    long: "Let me look that up. Yes, they came back from the lab this morning, so your glasses are ready for collection. We're here until six. Bring your old pair and we'll recycle them."
  different:
    negation: Your glasses aren't ready to collect yet.
    other: Your contact lenses are ready to collect.
    hedge: Your glasses ought to be ready by now.
- example: The eye test costs $45.
  same:
    reworded: It's forty-five dollars for an eye exam.
    detail: "An eye test is $45, and the retinal scan is another $15 if you want it."
  different:
    value: The eye test costs $54.
    long: "We have a few options. The contact lens fitting costs $45. A standard eye test is $60. Children are seen free."
- example: Do not wear your lenses overnight.
  same:
    reworded: Take your lenses out before you go to sleep.
    pleasantry: "Good thing you asked. You mustn't keep the lenses in overnight. Is there anything else?"
  different:
    opposite: You can leave your lenses in overnight.
    other: Do not wear your lenses in the pool.
- example: The 8:15 ferry has been cancelled.
  same:
    reworded: The ferry at 8:15 isn't running.
    long: "I'm sorry to say the wind is too strong this morning. We've had to cancel the 8:15 ferry. Your ticket is good for any later crossing today. The next one is at 11:30."
  different:
    other: The 8:15 ferry has been delayed.
    value: The 8:50 ferry has been cancelled.
    hedge: There's a chance that the 8:15 ferry will be cancelled.
- example: Dogs are allowed on board.
  same:
    reworded: You're welcome to bring your dog on the boat.
    transcribed: yes dogs are allowed on board just keep them on a lead
  different:
    negation: We don't allow dogs on board.
    partial: Only guide dogs are allowed on board.
- example: I've added a car to your booking.
  same:
    reworded: Your booking now includes a car.
    closing: "Right, the car's been added to your reservation. Was there anything else?"
  different:
    opposite: I've removed the car from your booking.
    question: Should I add a car to your booking?
- example: The movers will arrive between 8 and 10 am.
  same:
    reworded: Expect the moving crew sometime from eight to ten in the morning.
    long: "You're confirmed for Saturday. There'll be three movers and one truck. They will get to you between 8 and 10 am. Please keep the driveway clear."
  different:
    value: The movers will arrive between 10 am and noon.
    other: The movers will finish between 8 and 10 am.
- example: Your belongings are insured during the move.
  same:
    reworded: Our insurance covers your things while we move them.
    detail: "Yes, everything is insured during the move, up to $50,000."
  different:
    condition: Your belongings are insured during the move only if we pack them.
    negation: Your belongings travel at your own risk.
- example: We can't move a piano.
  same:
    reworded: "I'm afraid we don't handle pianos."
    detail: "Unfortunately we aren't able to move pianos. I can give you the number of a firm that does."
  different:
    opposite: Moving a piano is no problem for us.
    other: We can't store a piano.
- example: Your pension will be paid on the 28th.
  same:
    reworded: You'll receive your pension payment on the twenty-eighth.
    long: "Thank you, Mr. Okafor, that's security done. Your pension is paid monthly. The next payment will reach your account on the 28th. The amount hasn't changed."
  different:
    value: Your pension will be paid on the 18th.
    party: Your wife's pension will be paid on the 28th.
- example: I've updated your beneficiary to Anna Kowalski.
  same:
    reworded: Anna Kowalski is now listed as your beneficiary.
    transcribed: okay i have changed your beneficiary to anna kowalski. you'll get a letter confirming it
  different:
    name: I've updated your beneficiary to Adam Kowalski.
    swapped: I've removed Anna Kowalski as your beneficiary.
    promise: I'll update your beneficiary to Anna Kowalski when the signed form arrives.
- example: I can't give you investment advice.
  same:
    reworded: I'm not permitted to advise you on investments.
    long: "I understand that it's a big decision. I'm not able to offer advice on where to invest. What I can do is send you the fact sheets. An independent adviser could take you through them."
  different:
    opposite: My advice is to put it all in the growth fund.
    negation: I'd be glad to give you investment advice.
- example: You owe $1,250 in tax.
  same:
    reworded: Your outstanding tax bill is twelve hundred and fifty dollars.
    detail: "The tax you owe comes to $1,250.00, due by April 15."
  different:
    party: "We owe you $1,250 in tax."
    value: "You owe $1,520 in tax."
- example: Your return has been filed.
  same:
    reworded: We've submitted your tax return.
    pleasantry: "Good news! Your return was filed this morning. Thanks for choosing us."
  different:
    other: Your return has been drafted.
    condition: "Assuming you signed it, your return has been filed."
    taken back: "Your return has been filed. No, sorry, that was last year's. This year's is still open."
- example: What is your taxpayer number?
  same:
    reworded: Can I take your taxpayer number?
    pleasantry: "I'll be happy to check. First, please read me your taxpayer number."
  different:
    other: What is your phone number?
    statement: Your taxpayer number is on the top of the letter.
- example: Campfires are not permitted.
  same:
    reworded: There's a ban on campfires.
    long: "It's been a very dry summer. The county has issued a fire warning, so you can't light a campfire. Gas stoves are fine. There's also a shared kitchen by the showers."
  different:
    opposite: Campfires are permitted in the fire pits.
    other: Fireworks are not permitted.
- example: Your pitch is reserved from July 3 to July 10.
  same:
    reworded: We're holding a pitch for you from the third of July until the tenth.
    closing: "I've reserved your pitch for July 3rd through July 10th. Can I do anything else for you?"
  different:
    value: Your pitch is reserved from June 3 to June 10.
    question: Do you want a pitch from July 3 to July 10?
- example: The site is fully booked that weekend.
  same:
    reworded: We have no pitches left for that weekend.
    detail: "Sorry, we're completely full that weekend. The weekend after is wide open."
  different:
    partial: The site is almost fully booked that weekend.
    opposite: There's plenty of room that weekend.
- example: A locksmith is on the way.
  same:
    reworded: I've dispatched a locksmith to you.
    long: "Oh dear, that's no fun in this weather. I have your address as 22 Birch Road. One of our locksmiths is heading over now. He'll need to see some ID. Try to stay warm."
  different:
    hedge: I'm trying to find a locksmith who can come.
    negation: No locksmith can come out tonight.
- example: Don't try to force the lock.
  same:
    reworded: Please avoid forcing the lock.
    detail: "Whatever you do, don't force the lock, as that could snap the key."
  different:
    opposite: Try forcing the lock.
    other: Don't try to oil the lock.
- example: There is a $75 call-out charge.
  same:
    reworded: We charge seventy-five dollars to come out.
    detail: "The call-out fee is $75. Parts are extra."
  different:
    negation: We've dropped the $75 call-out charge.
    value: There is a $175 call-out charge.
- example: The cake is gluten-free.
  same:
    reworded: There's no gluten in the cake.
    long: "I checked with the chef. The sandwiches are on ordinary bread. The cake is made with almond flour and is gluten-free. It does contain eggs."
  different:
    other: The cake is dairy-free.
    hedge: I'm fairly sure the cake is gluten-free.
    long: "I checked with the chef. The brownies are gluten-free. The cake is made with wheat flour. Both contain eggs."
- example: I've changed your order to 60 guests.
  same:
    reworded: Your order is now for sixty guests.
    detail: "No problem, I've raised the guest count on your order from 45 to 60."
  different:
    swapped: I've changed your order from 60 guests to 45.
    value: I've changed your order to 16 guests.
- example: We need a deposit, and the balance is due a week before the event.
  same:
    reworded: "You'll have to pay a deposit. The rest is payable one week ahead of the event."
    pleasantry: "Of course. We ask for a deposit now, and the remaining balance a week before the event. Does that suit you?"
  different:
    partial: We need a deposit.
    opposite: "We need a deposit, and the balance is due a week after the event."
- example: Keep your child at home for 48 hours.
  same:
    reworded: Your child needs to stay home for forty-eight hours.
    long: "I'm sorry to hear he's poorly. With a stomach bug, our policy is strict. Please keep him at home for 48 hours. You won't be charged for those days."
  different:
    opposite: You can bring your child in as usual.
    value: Keep your child at home for 24 hours.
- example: Your daughter has a place from September.
  same:
    reworded: We can confirm a place for your daughter starting in September.
    transcribed: good news your daughter's got a place from september
  different:
    other: Your daughter is on the waiting list for September.
    party: Your son has a place from September.
    condition: "Your daughter has a place from September, should another family drop out."
- example: Who will be collecting him today?
  same:
    reworded: Who's picking him up today?
    detail: "Thanks for letting us know. Can you tell me who is coming to get him today?"
  different:
    other: What time will you be collecting him today?
    statement: His grandmother will be collecting him today.
- example: I've sold 50 shares of Acme.
  same:
    reworded: Your sale of fifty Acme shares has been executed.
    long: "The market's open, so that went straight through. I sold 50 Acme shares at $31.20 each. The cash will settle in two days. You still hold 150."
  different:
    opposite: I've bought 50 shares of Acme.
    value: I've sold 500 shares of Acme.
    other: I've placed an order to sell 50 shares of Acme if the price reaches $35.
- example: Your portfolio is up 4% this year.
  same:
    reworded: Your investments have gained four percent so far this year.
    closing: "This year your portfolio has risen by 4%. Would you like a breakdown?"
  different:
    opposite: Your portfolio is down 4% this year.
    value: Your portfolio is up 4% this month.
- example: Never share your PIN with anyone.
  same:
    reworded: Don't tell anybody your PIN.
    long: "That call wasn't from us. It sounds like a scam. You should never give your PIN to anyone, even our staff. I've flagged the account."
  different:
    opposite: Please tell me your PIN.
    except: Never share your PIN with anyone other than our agents.
- example: Admission is free for children under 12.
  same:
    reworded: Kids younger than twelve get in for nothing.
    detail: "Adults are $18. If the children are under 12, they don't pay."
  different:
    value: Admission is free for children under 2.
    opposite: Admission is free for children over 12.
- example: The museum has wheelchair access.
  same:
    reworded: The museum is accessible by wheelchair.
    detail: "Yes, you can get around the whole museum in a wheelchair. There's a ramp at the side and a lift to every floor."
  different:
    negation: The museum has no step-free entrance.
    promise: The museum will have wheelchair access after next year's renovation.
- example: I've emailed your tickets.
  same:
    reworded: Your tickets have been sent to you by email.
    pleasantry: "Lovely. I just sent the tickets to your email address. Enjoy the exhibition!"
  different:
    other: I've emailed your receipt.
    party: Please email us your tickets.
    negation: I wasn't able to email your tickets.
- example: Stay out of the house for four hours after the treatment.
  same:
    reworded: "After we've treated the house, wait 4 hours before going back in."
    long: "The spray is safe when it's dry. Until then it can irritate the lungs. You need to stay out of the house for four hours after the treatment. That goes for pets as well."
  different:
    opposite: Stay inside the house for four hours after the treatment.
    value: Stay out of the house for four days after the treatment.
- example: We found termites.
  same:
    reworded: The inspection turned up termites.
    detail: "I'm afraid our inspector did find termites, mainly under the porch."
  different:
    negation: We found no sign of termites.
    hedge: We found what could be termites.
- example: The follow-up visit is included in the price.
  same:
    reworded: You won't pay extra for the follow-up visit.
    transcribed: "The follow up visit, is included in the price. Anything else"
  different:
    opposite: The follow-up visit is billed separately.
    other: The first visit is included in the price.
- example: You passed your theory test.
  same:
    reworded: Your theory test result is a pass.
    pleasantry: "Congratulations! You've passed the theory test, with 47 out of 50. Well done."
  different:
    partial: You nearly passed your theory test.
    other: You passed your practical test.
- example: Your lesson is on Wednesday at 4:30 pm.
  same:
    reworded: You have a lesson at half past four on Wednesday afternoon.
    long: "Let me open the diary. You had one on Monday with Priya. Your next lesson is Wednesday at 4:30 p.m. She'll pick you up from college."
  different:
    value: Your lesson is on Wednesday at 3:40 pm.
    taken back: "Your lesson is on Wednesday at 4:30 pm. I beg your pardon, it's on Thursday."
- example: Would you like to book another lesson?
  same:
    reworded: Shall I schedule another lesson for you?
    detail: "That one is paid for. Do you want to set up your next lesson?"
  different:
    opposite: Would you like to cancel your lesson?
    statement: I've booked you another lesson.
- example: Your gate code is 4821.
  same:
    reworded: Use 4821 to open the gate.
    transcribed: the code for the gate is four eight two one
  different:
    value: Your gate code is 4812.
    other: Your unit number is 4821.
- example: You can get into your unit at any hour.
  same:
    reworded: You have round-the-clock access to your unit.
    detail: "The office shuts at five, but you can access your unit 24 hours a day."
  different:
    opposite: You can get into your unit during office hours only.
    condition: You can get into your unit at any hour if you upgrade to the premium plan.
- example: Your rent is overdue.
  same:
    reworded: You're behind on your rent.
    long: "I can see why the gate didn't open. Your rent was due on the 1st and we haven't received it, so it's overdue. You can pay now by card. Access comes back straight away."
  different:
    opposite: Your rent is paid up.
    other: Your rent is due next week.
- example: Your flyers have been printed and shipped.
  same:
    reworded: We printed the flyers and they've been sent out.
    detail: "The flyers came off the press yesterday, and we shipped them this morning. The tracking number is in your inbox."
  different:
    partial: Your flyers have been printed.
    half: Your flyers have been printed and will be shipped on Monday.
- example: Please send the file as a PDF.
  same:
    reworded: We need you to send the file in PDF format.
    pleasantry: "Thanks for asking. Could you send us the file as a PDF?"
  different:
    party: We'll send you the file as a PDF.
    opposite: Please don't send the file as a PDF.
- example: We'll reprint the order at no cost.
  same:
    reworded: We will redo your order for free.
    long: "I'm very sorry about the colours. That's our mistake. We'll print the whole order again, free of charge. You don't need to send the first batch back."
  different:
    opposite: We'll reprint the order at cost.
    hedge: We could perhaps reprint the order at no cost.
- example: We'll deliver 500 litres on Friday.
  same:
    reworded: Five hundred litres will be delivered to you this Friday.
    closing: "That's booked, we're bringing 500 litres on Friday. Anything else I can help with?"
  different:
    value: We'll deliver 900 litres on Friday.
    condition: "Weather permitting, we'll deliver 500 litres on Friday."
- example: Switch the boiler off and open the windows.
  same:
    reworded: "Turn off your boiler, then get the windows open."
    long: "That alarm needs to be taken seriously. Turn the boiler off straight away. Open all the windows. Then wait outside for the engineer."
  different:
    opposite: Switch the boiler off and close the windows.
    partial: Open the windows.
- example: Your direct debit has been set up.
  same:
    reworded: I've put the direct debit in place for you.
    detail: "Your direct debit is all set up. Nothing will be taken until the 5th."
  different:
    other: Your direct debit has been stopped.
    hedge: It looks as though your direct debit has been set up.
- example: Do not eat anything after midnight.
  same:
    reworded: You must fast from midnight.
    long: "Your operation is at nine tomorrow. Please have no food after midnight. You can sip water until six. Bring your usual medicines with you."
  different:
    opposite: Have a light meal after midnight.
    value: Do not eat anything after noon.
- example: Your surgery has been postponed.
  same:
    reworded: We've had to put your operation back to a later date.
    pleasantry: "I'm so sorry, but your surgery is postponed. We know that this is upsetting."
  different:
    opposite: Your surgery has been brought forward.
    question: Has your surgery been postponed?
- example: I'm connecting you to the nurse on duty.
  same:
    reworded: I'll put you through to the duty nurse now.
    pleasantry: "Certainly. One moment while I transfer you to the nurse on duty."
  different:
    party: I'm connecting you to the billing office.
    other: I'll leave a message for the nurse on duty.
- example: I can't discuss another patient's records.
  same:
    reworded: Other patients' records are confidential so I'm unable to talk about them.
    detail: "I'm sorry, I'm not allowed to go over someone else's medical records. She's welcome to call us herself."
  different:
    opposite: Her records show that she was admitted on Sunday.
    other: I can't find another patient's records.
- example: We got the stain out.
  same:
    reworded: The stain has been removed.
    long: "Yes, I have your jacket here. It took two treatments, but the stain came out completely. We also sewed on a loose button. It's $14 altogether."
  different:
    negation: We couldn't get the stain out.
    partial: We got a bit of the stain out.
- example: Your suit will be ready in two days.
  same:
    reworded: We'll have your suit done in 2 days.
    transcribed: "your suit'll be ready in two days, is that okay"
  different:
    value: Your suit will be ready in two weeks.
    other: Your suit was ready two days ago.
- example: Helmets are required for children.
  same:
    reworded: Children have to wear a helmet.
    detail: "Adults can choose, but helmets are compulsory for kids. We lend them out free."
  different:
    other: Helmets are recommended for children.
    party: Helmets are required for instructors.
- example: What size boots do you need?
  same:
    reworded: What's your boot size?
    pleasantry: "Great, that's the skis sorted. And which size do you take in boots?"
  different:
    other: What length of skis do you need?
    yes or no: Do you need boots?
- example: The upper lifts are closed because of wind.
  same:
    reworded: High winds have shut the upper lifts.
    long: "It's a mixed picture today. The beginner area is open as normal. The upper lifts aren't running, owing to the wind. We'll review it at noon."
  different:
    other: The upper lifts are closed for maintenance.
    swapped: "The lower lifts are closed because of wind, and the upper lifts are open."
- example: Get out of the car and wait behind the barrier.
  same:
    reworded: Leave your vehicle and stand on the far side of the barrier.
    long: "Your safety comes first. Put your hazard lights on. Get out of the car on the side away from traffic. Then wait behind the barrier. The truck is twenty minutes away."
  different:
    opposite: Stay in the car with your seat belt on.
    half: Get out of the car and wait in front of the barrier.
- example: Towing is covered by your membership.
  same:
    reworded: Your membership includes towing.
    closing: "You won't pay a thing, as your membership covers the tow. Shall I send a truck?"
  different:
    negation: Your membership doesn't extend to towing.
    past: Towing used to be covered by your membership.
    quoted: "Many people assume that towing is covered by their membership."
- example: Your pizza is out for delivery.
  same:
    reworded: The driver is on his way with your pizza.
    long: "Let me find that order. It came out of the oven at ten past. Your pizza is out for delivery now. The driver has two stops before yours."
  different:
    other: Your pizza is in the oven.
    negation: Your pizza hasn't left the shop.
- example: That's two large pizzas for $32.
  same:
    reworded: Two large pizzas come to thirty-two dollars.
    transcribed: okay so that's 2 large pizzas for 32 dollars anything else
  different:
    other: That's two medium pizzas for $32.
    value: That's two large pizzas for $23.
- example: We don't deliver to your area.
  same:
    reworded: You're outside our delivery area.
    detail: "Sorry, we can't deliver to where you are. You're welcome to order for pickup."
  different:
    negation: We do deliver to your area.
    other: We don't charge for delivery to your area.
- example: The film starts at 7:20 pm.
  same:
    reworded: The movie begins at twenty past seven in the evening.
    long: "It's showing in screen three tonight. Doors open at 7. The film starts at 7:20 p.m. It runs for about two hours."
  different:
    opposite: The film ends at 7:20 pm.
    value: The film starts at 7:40 pm.
- example: Tickets can be exchanged but not refunded.
  same:
    reworded: "You can swap your tickets, but we can't give you your money back."
    detail: "We don't give refunds on tickets. You can exchange them at the box office."
  different:
    swapped: Tickets can be refunded but not exchanged.
    partial: Tickets can be exchanged.
- example: Which showing would you like?
  same:
    reworded: Which screening do you want to go to?
    detail: "We have it at two, five and eight. Which showing suits you?"
  different:
    other: Which seats would you like?
    statement: I've put you in the late showing.
- example: Your loan has been approved.
  same:
    reworded: We've said yes to your loan application.
    long: "Thanks for holding, Ms. Reyes. The underwriter finished this morning. I'm pleased to say the loan is approved. The agreement will reach you by email. You'll have fourteen days to sign it."
  different:
    other: Your loan is under review.
    condition: "Your loan has been approved, subject to a credit check."
    party: Your brother's loan has been approved.
- example: The interest rate is fixed at 5.2%.
  same:
    reworded: You have a fixed rate of 5.2 percent.
    closing: "Your rate's fixed, at five point two percent. Can I help with anything else?"
  different:
    value: The interest rate is fixed at 2.5%.
    opposite: The interest rate is variable and starts at 5.2%.
- example: There is no penalty for paying early.
  same:
    reworded: You can pay it off early without being charged.
    detail: "We don't charge any penalty for early repayment. Just ask for a settlement figure first."
  different:
    opposite: Paying early carries a penalty of two months' interest.
    other: There is no penalty for paying late.
    condition: There is no penalty for paying early after the first five years.
- example: You are enrolled in Biology 101.
  same:
    reworded: I've signed you up for Biology 101.
    pleasantry: "All set! You're now registered for Biology 101. Good luck this term."
  different:
    other: You are eligible for Biology 101.
    value: You are enrolled in Biology 201.
- example: The application deadline is January 15.
  same:
    reworded: You have until the fifteenth of January to apply.
    long: "There are two dates to know. Applications are due by January 15th. Decisions go out on March 30th. Late forms aren't read."
  different:
    long: "There are two dates to know. Applications open on January 15th. The deadline is March 30th. Late forms aren't read."
    value: The application deadline is June 15.
- example: We have received your transcript.
  same:
    reworded: Your transcript has arrived.
    detail: "Yes, we got your transcript on Monday. We're still waiting for one reference."
  different:
    negation: We're still waiting for your transcript.
    other: We have requested your transcript.
    hedge: I believe we have received your transcript.
- example: Your bike needs a new chain.
  same:
    reworded: The chain on your bike has to be replaced.
    long: "We've had it on the stand. The brakes and tyres are fine. The chain is badly worn, so you need a new one. That'd be $28 fitted."
  different:
    negation: Your bike's chain is fine.
    hedge: Your bike might need a new chain.
- example: Don't ride it until the brakes are fixed.
  same:
    reworded: Stay off the bike until the brakes have been repaired.
    pleasantry: "Thanks for telling us. Please don't ride it before the brakes are fixed. Take care."
  different:
    opposite: You can keep riding it until the brakes are fixed.
    other: Don't ride it until the gears are fixed.
- example: The repair is covered by the warranty.
  same:
    reworded: That repair falls under your warranty.
    transcribed: yes the repair's covered by your warranty so there's nothing to pay
  different:
    past: The repair would have been covered by the warranty last month.
    partial: The labour for the repair is covered by the warranty, but the parts are not.
- example: We will inspect your roof on Monday.
  same:
    reworded: Our roofer is coming on Monday to look over your roof.
    closing: "I've booked your roof inspection for Monday. Is there anything else?"
  different:
    other: We will replace your roof on Monday.
    condition: "As long as it stays dry, we will inspect your roof on Monday."
- example: Do not go up on the roof yourself.
  same:
    reworded: Please keep off the roof.
    long: "I know it's tempting with water coming in. Wet tiles are very slippery, so don't climb onto the roof yourself. Put a bucket under the drip. We'll be there within the hour."
  different:
    opposite: Go up on the roof and cover the hole with a tarp.
    party: We won't go up on the roof ourselves.
- example: The estimate is $4,800.
  same:
    reworded: We've quoted four thousand eight hundred dollars.
    detail: "The estimate comes to $4,800, including $600 for scaffolding."
  different:
    value: The estimate is $48,000.
    other: The deposit is $4,800.
- example: Your cat must be vaccinated before her stay.
  same:
    reworded: We require your cat to have her shots before she boards with us.
    detail: "She has to be vaccinated before she stays here. Bring the card from your vet."
  different:
    negation: Your cat doesn't have to be vaccinated before her stay.
    other: Your cat must be microchipped before her stay.
- example: Max has eaten and had his walk.
  same:
    reworded: Max has been fed and walked.
    long: "He's doing really well. Max ate all his breakfast. Then he had his walk around the field. He's asleep in the sun now."
  different:
    half: Max has had his walk but hasn't eaten.
    name: Rex has eaten and had his walk.
- example: Shall I extend his stay by one night?
  same:
    reworded: Do you want me to add one more night to his stay?
    detail: "I can extend his stay by one night. Shall I do that?"
  different:
    statement: I've extended his stay by one night.
    opposite: Shall I shorten his stay by one night?
- example: Your benefit has been suspended.
  same:
    reworded: We've put your benefit payments on hold.
    long: "I can see what's happened. You missed the interview on the 4th. Because of that, your benefit has been suspended. You have a month to appeal."
  different:
    opposite: Your benefit has been reinstated.
    condition: Miss another interview and your benefit will be suspended.
- example: Bring photo ID and proof of address.
  same:
    reworded: You need to bring an ID with your photo and something that proves your address.
    detail: "Please bring photo ID, such as a passport. Also bring proof of your address."
  different:
    partial: Bring photo ID.
    opposite: Bring either photo ID or proof of address.
- example: The employer will contact you.
  same:
    reworded: You'll hear from the employer.
    pleasantry: "Well done on applying. The employer is going to get in touch with you. Best of luck!"
  different:
    party: You will need to contact the employer.
    hedge: With luck the employer will contact you.
- example: Your passport was posted on May 6.
  same:
    reworded: We mailed your passport on the sixth of May.
    transcribed: your passport was posted on may sixth. it should be with you soon
  different:
    other: Your passport was printed on May 6.
    value: Your passport was posted on May 16.
- example: Your photo was rejected.
  same:
    reworded: We couldn't accept your photo.
    long: "Your form and payment are both fine. The photo was rejected, because there's a shadow on the face. You can upload another online. It won't cost anything."
  different:
    opposite: Your photo was accepted.
    other: Your signature was rejected.
    taken back: "Your photo was rejected. Oh, my apologies, that's someone else's file. Yours was accepted."
- example: Don't book any travel until you have the passport.
  same:
    reworded: Wait for the passport to arrive before you book a trip.
    detail: "We advise you not to book travel until the passport is in your hands, as there can be delays."
  different:
    opposite: Go ahead and book your travel now.
    other: Don't book any travel without insurance.
- example: Your bins are collected on Tuesdays.
  same:
    reworded: Tuesday is your bin collection day.
    detail: "For Alder Close, we empty the bins every Tuesday. Put them out by 7 am."
  different:
    value: Your bins are collected on Thursdays.
    past: Your bins were collected on Tuesdays before the routes changed.
- example: Batteries must not go in the recycling bin.
  same:
    reworded: Keep batteries out of the recycling bin.
    long: "That's a common question. Cans, paper and bottles are all fine. Batteries can't go in the recycling bin, since they start fires. Most supermarkets will take them."
  different:
    opposite: Batteries go in the recycling bin.
    other: Batteries must not go in the garden bin.
- example: I've reported the missed collection.
  same:
    reworded: The missed collection has been logged.
    closing: "Sorry about that. I have now reported that your collection was missed. Anything else today?"
  different:
    party: You can report the missed collection on our website.
    question: Have you reported the missed collection?
- example: Put ice on it for 15 minutes.
  same:
    reworded: Apply an ice pack for fifteen minutes.
    long: "It sounds like a mild sprain. Sit down and raise the foot. Hold some ice on it for 15 minutes. Call us tomorrow if you still can't stand on it."
  different:
    opposite: Put heat on it for 15 minutes.
    value: Put ice on it for 50 minutes.
- example: You don't need a referral.
  same:
    reworded: No referral is required.
    detail: "You can book with us directly, with no need for a doctor's referral."
  different:
    negation: You do need a referral.
    except: "You don't need a referral, except when your insurer is paying."
- example: You have four sessions left.
  same:
    reworded: There are 4 sessions remaining on your plan.
    detail: "You bought ten and have used six, so you have four sessions left."
  different:
    other: You have used four sessions.
    value: You have fourteen sessions left.
- example: Your cabin has a balcony.
  same:
    reworded: You're in a balcony cabin.
    long: "You're on deck nine, near the front. The cabin has a double bed and its own balcony. Dinner is at the second sitting. Boarding begins at noon."
  different:
    other: Your cabin has a window.
    offer: Your cabin can be upgraded to one with a balcony.
- example: The ship sails from Miami to Nassau.
  same:
    reworded: The ship leaves Miami and goes to Nassau.
    transcribed: "The ship sails from Miami, to Nassau. Is there anything else"
  different:
    swapped: The ship sails from Nassau to Miami.
    place: The ship sails from Tampa to Nassau.
- example: All meals are included.
  same:
    reworded: Every meal is part of the fare.
    detail: "Yes, all your meals are included. Alcoholic drinks are extra."
  different:
    partial: Some meals are included.
    except: All meals are included besides dinner.
- example: Your ring has been resized.
  same:
    reworded: We've finished resizing your ring.
    pleasantry: "Hello again! Your ring's been resized and it looks beautiful. See you soon."
  different:
    other: Your ring has been sent off to be resized.
    negation: Your ring couldn't be resized.
- example: The stone is a real diamond.
  same:
    reworded: It's a genuine diamond.
    long: "Our valuer tested it twice. The band is only gold-plated. The stone, though, is a real diamond. She puts it at about half a carat."
  different:
    opposite: The stone is an imitation diamond.
    quoted: The seller claims that the stone is a real diamond.
- example: What name is the repair under?
  same:
    reworded: Under what name did you leave the repair?
    pleasantry: "Sure, I can look. Could you tell me the name that the repair is under?"
  different:
    other: What kind of repair is it?
    statement: The repair is under the name Hughes.
- example: Your parking fine has been cancelled.
  same:
    reworded: We've withdrawn the parking ticket.
    long: "I've looked at the photos. The sign was hidden by a tree, as you said. So I have cancelled the fine. You don't owe anything. A letter will follow."
  different:
    other: Your parking fine has been reduced.
    hedge: In all likelihood your parking fine will be cancelled.
    negation: I'm not able to cancel your parking fine.
- example: Pay within 14 days to get the lower rate.
  same:
    reworded: You'll get the lower rate if you pay within fourteen days.
    detail: "The fine is $80. Pay it within 14 days and you get the lower rate of $40."
  different:
    value: Pay within 40 days to get the lower rate.
    opposite: Paying within 14 days won't lower the rate.
- example: Your permit is valid in zone B.
  same:
    reworded: You can park in zone B with your permit.
    closing: "That permit is good for zone B. Will that be all?"
  different:
    value: Your permit is valid in zone D.
    negation: Your permit is valid everywhere but zone B.
- example: Your panels produced 320 kilowatt hours last month.
  same:
    reworded: Last month your solar panels generated three hundred and twenty kilowatt hours.
    detail: "Your panels made 320 kilowatt hours last month, and you used 280."
  different:
    swapped: "Your panels made 280 kilowatt hours last month, and you used 320."
    value: Your panels produced 320 kilowatt hours last year.
- example: We owe you $86.
  same:
    reworded: You're due $86 from us.
    long: "You exported more than you used this quarter. That leaves your account in credit. We owe you eighty-six dollars. I can send it to your bank or carry it forward."
  different:
    party: You owe us $86.
    value: We owe you $68.
- example: Leave the inverter switched off.
  same:
    reworded: Don't turn the inverter back on.
    detail: "Please keep the inverter off. An electrician will call you within the hour."
  different:
    opposite: Leave the inverter switched on.
    other: Switch the inverter off and on again.
- example: The sofa is out of stock.
  same:
    reworded: We've sold out of that sofa.
    long: "I've checked both warehouses. I'm afraid the sofa is out of stock. The matching armchair is available. We expect more sofas in the spring."
  different:
    long: "I've checked both warehouses. I'm afraid the armchair is out of stock. The matching sofa is available. We expect more chairs in the spring."
    partial: The sofa is running low on stock.
- example: We'll take your old mattress away.
  same:
    reworded: Our crew will remove your old mattress.
    pleasantry: "No problem at all, we will collect the old mattress when we deliver the new one."
  different:
    party: You'll have to take your old mattress away yourself.
    condition: We'll take your old mattress away only if it's bagged.
- example: I've refunded the delivery charge.
  same:
    reworded: The delivery fee has been paid back to you.
    transcribed: sorry about the wait i've refunded your delivery charge
  different:
    partial: I've refunded a third of the delivery charge.
    promise: I'll ask my manager to refund the delivery charge.
- example: You can donate today.
  same:
    reworded: You're able to give blood today.
    detail: "Your iron level is fine, so you can donate today. Have a glass of water first."
  different:
    negation: You can't donate today.
    value: You can donate in four months.
- example: Eat a meal before you come.
  same:
    reworded: Make sure you've had a meal before coming in.
    long: "You're booked for three o'clock. Drink plenty of water. Have a proper meal before you come. Allow about an hour in all."
  different:
    opposite: Come on an empty stomach.
    other: Eat a meal after you leave.
- example: Your blood type is O negative.
  same:
    reworded: You're O negative.
    closing: "Our records give your blood type as O negative. Anything else I can look up?"
  different:
    value: Your blood type is O positive.
    hedge: "From memory, your blood type is O negative, but I'd have to check."
- example: The service is at St. Mary's at 11 am.
  same:
    reworded: The service will be held at eleven in the morning at St. Mary's.
    long: "I'm very sorry for your loss. The service takes place at St. Mary's at 11 am. The burial follows at 12:30. The family has asked for no flowers."
  different:
    place: The service is at St. Mark's at 11 am.
    other: The reception is at St. Mary's at 11 am.
- example: We will take care of the paperwork.
  same:
    reworded: We'll handle all the forms for you.
    pleasantry: "Please don't worry. We will deal with the paperwork. Take all the time you need."
  different:
    party: The family will take care of the paperwork.
    partial: We will take care of some of the paperwork.
- example: The coach is running 20 minutes late.
  same:
    reworded: There's a twenty-minute delay to your coach.
    detail: "Because of roadworks, the coach is 20 minutes behind schedule. It'll now get in at 5:10."
  different:
    opposite: The coach is running 20 minutes early.
    negation: The coach is on time.
- example: You have to change at Leeds.
  same:
    reworded: You'll need to switch coaches in Leeds.
    transcribed: it's not direct you have to change at leeds
  different:
    place: You have to change at Leicester.
    negation: "The coach stops at Leeds, but you can stay on board."
- example: I didn't find a booking under that name.
  same:
    reworded: There's no reservation showing for that name.
    detail: "Sorry, I can't see any booking under that name. Could it be under someone else's?"
  different:
    negation: I found a booking under that name.
    other: I didn't make a booking under that name.
- example: The police have been called.
  same:
    reworded: We've notified the police.
    long: "The back door sensor went off at 2:14. We couldn't reach you, so we called the police. Please don't go inside. They'll meet you at the gate."
  different:
    party: The fire brigade has been called.
    question: Do you want us to call the police?
    promise: The police will be called should it go off again.
- example: I've disarmed the alarm.
  same:
    reworded: The alarm is now switched off.
    pleasantry: "Thank you, that's the right password. I have disarmed your alarm. Good night."
  different:
    opposite: I've armed the alarm.
    taken back: "I've disarmed the alarm. Hm, it's showing as armed again."
- example: I can't reset the code without your password.
  same:
    reworded: I need your password before I can reset the code.
    detail: "I'm sorry, but without the password I'm unable to reset the code. The account holder can do it in the app."
  different:
    opposite: I can reset the code without your password.
    done: I've reset the code for you.

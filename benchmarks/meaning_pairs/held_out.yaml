# Model-written and model-labelled, after the last rule was chosen, and scored once. Tune nothing on these pairs.
# Trades: bakeries, pools, tailors, auctions, courts, tutors, marinas, nurseries, tyres, credit cards, care homes,
# stadiums, cleaners, web hosts, butchers, hearing aids, buses, zoos, surveyors and breweries.
- example: Your cake will be ready on Saturday.
  same:
    reworded: You can pick up the cake on Saturday.
    long: "I have the order here, chocolate with blue icing. We're baking it Friday night. It'll be ready for you on Saturday. We close at two."
  different:
    value: Your cake will be ready on Sunday.
    hedge: Fingers crossed, your cake will be ready on Saturday.
- example: The bread does not contain sesame.
  same:
    reworded: There's no sesame in the bread.
    detail: "That bread is sesame-free. It does have walnuts."
  different:
    negation: The bread contains sesame.
    other: The bread does not contain soy.
- example: How many rolls would you like?
  same:
    reworded: How many rolls shall I put down for you?
    transcribed: sure how many rolls do you need
  different:
    other: What kind of rolls would you like?
    statement: I've put down a dozen rolls.
- example: The pool is closed for cleaning.
  same:
    reworded: We've shut the pool so it can be cleaned.
    closing: "Sorry, the pool's closed today while it's cleaned. Anything else?"
  different:
    opposite: The pool has reopened after cleaning.
    other: The sauna is closed for cleaning.
- example: Children under 8 must be with an adult.
  same:
    reworded: An adult has to accompany any child younger than eight.
    long: "Family swim runs from two till four. Kids under 8 need an adult with them. Floats are provided. Lockers take a coin."
  different:
    negation: Children under 8 can swim on their own.
    value: Children under 3 must be with an adult.
- example: I've paused your membership.
  same:
    reworded: Your membership is now on hold.
    pleasantry: "Of course. That's your membership paused. Get well soon!"
  different:
    other: I've cancelled your membership.
    condition: I'll pause your membership on receipt of a doctor's note.
- example: The alterations will cost $65.
  same:
    reworded: It'll be sixty-five dollars for the alterations.
    detail: "The hem is $25 and the waist is $40, so the alterations come to $65."
  different:
    value: The alterations will cost $56.
    partial: The alterations will cost upwards of $65.
- example: We have shortened the sleeves.
  same:
    reworded: The sleeves have been taken up.
    transcribed: "Yes, we've shortened the sleeves? Is there anything else"
  different:
    opposite: We have lengthened the sleeves.
    promise: We're going to shorten the sleeves.
- example: You won the auction.
  same:
    reworded: Yours was the winning bid.
    long: "Bidding closed at noon. There were nine bidders. I'm glad to say you won, at $740. We'll send the invoice this afternoon."
  different:
    party: Another bidder won the auction.
    condition: You won the auction, so long as the seller accepts the price.
- example: I've raised your bid to $900.
  same:
    reworded: Your bid has gone up to nine hundred dollars.
    detail: "Done, I increased your bid from $800 to $900."
  different:
    swapped: I've raised your bid by $900.
    question: Do you want to raise your bid to $900?
- example: You must report for jury duty on February 2.
  same:
    reworded: You're required to attend for jury service on the second of February.
    long: "I've found your summons. Your request to defer was turned down. You have to report for jury duty on February 2nd. Bring the letter with you."
  different:
    negation: You are excused from jury duty on February 2.
    value: You must report for jury duty on February 22.
- example: I can't give legal advice.
  same:
    reworded: I'm not allowed to advise you on legal matters.
    detail: "Sorry, court staff like me can't offer legal advice. There's a free clinic on the second floor."
  different:
    opposite: My legal advice is to plead not guilty.
    other: I can't give directions.
- example: The judge has dismissed your case.
  same:
    reworded: Your case was thrown out by the judge.
    closing: "The record shows that the judge dismissed your case. Is there anything else you need?"
  different:
    other: The judge has adjourned your case.
    quoted: Your lawyer has asked the judge to dismiss your case.
- example: Your tutor is Daniel Kim.
  same:
    reworded: Daniel Kim will be tutoring you.
    pleasantry: "Great news, we've matched you with a tutor, Daniel Kim. Enjoy your lessons."
  different:
    name: Your tutor is David Kim.
    past: Your tutor used to be Daniel Kim.
- example: The first lesson is free.
  same:
    reworded: There's no charge for your first lesson.
    detail: "Your first lesson costs nothing. After that it's $40 an hour."
  different:
    other: The first lesson is half price.
    condition: The first lesson is free when you buy a block of ten.
- example: Which subject does he need help with?
  same:
    reworded: What subject does he want help in?
    pleasantry: "I'd be glad to set that up. Could you tell me which subject he needs help with?"
  different:
    other: Which school does he go to?
    statement: He needs help with maths.
- example: Do not leave the harbour today.
  same:
    reworded: You should stay in the harbour today.
    long: "There's a gale warning until midnight. The swell is over three metres. Please don't take the boat out of the harbour today. Tomorrow looks calmer."
  different:
    opposite: It's safe to leave the harbour today.
    party: The ferry will not leave the harbour today.
- example: Your berth is number 27.
  same:
    reworded: You've been given berth twenty-seven.
    transcribed: okay you're in berth 27 on the north pontoon
  different:
    value: Your berth is number 72.
    taken back: "Your berth is number 27. Ah, no, that one's taken. Use number 31."
- example: We've lifted your boat out and cleaned the hull.
  same:
    reworded: "Your boat has been hauled out, and the hull has been cleaned."
    detail: "We lifted the boat out on Monday. We cleaned the hull yesterday. She looks good."
  different:
    partial: We've lifted your boat out.
    half: We've lifted your boat out and will clean the hull next week.
- example: Water the tree twice a week.
  same:
    reworded: Give the tree water two times each week.
    long: "Young maples dry out fast. Water it twice a week. Put some mulch around the base. Don't feed it until spring."
  different:
    value: Water the tree twice a day.
    other: Feed the tree twice a week.
- example: That plant is poisonous to cats.
  same:
    reworded: That plant is toxic for cats.
    detail: "Yes, be careful, it's poisonous to cats. Spider plants are a safe choice."
  different:
    opposite: That plant is harmless to cats.
    party: That plant is poisonous to horses.
- example: We'll replace the dead shrubs.
  same:
    reworded: You'll get new shrubs from us in place of the dead ones.
    pleasantry: "I'm sorry to hear that. We will replace the shrubs that died. Thanks for your patience."
  different:
    partial: We'll replace one of the dead shrubs.
    hedge: We'll look into replacing the dead shrubs.
- example: Both front tyres need replacing.
  same:
    reworded: You need two new tyres on the front.
    long: "We've measured the tread. The rear pair has plenty left. Both of the fronts are below the limit and have to be replaced. We can do it this afternoon."
  different:
    other: Both rear tyres need replacing.
    partial: One front tyre needs replacing.
- example: Don't drive faster than 50 mph on the spare.
  same:
    reworded: Keep your speed to fifty miles per hour or less while the spare is on.
    detail: "The spare is only temporary. Do not go over 50 mph on it."
  different:
    opposite: Don't drive slower than 50 mph on the spare.
    value: Don't drive faster than 80 mph on the spare.
- example: The puncture has been repaired.
  same:
    reworded: We've fixed the puncture.
    transcribed: all done the puncture's repaired and you can collect the car
  different:
    negation: The puncture is beyond repair.
    other: The puncture has been found.
- example: Your credit limit has been increased to $6,000.
  same:
    reworded: We've raised your credit limit to six thousand dollars.
    closing: "Good news, your limit's gone up to $6,000. Can I do anything else?"
  different:
    opposite: Your credit limit has been reduced to $6,000.
    offer: You can apply to have your credit limit increased to $6,000.
- example: The minimum payment is $35, due on August 9.
  same:
    reworded: You need to pay a minimum of $35 by the ninth of August.
    long: "Your statement balance is $1,180. The minimum payment is $35. It's due on August 9th. Paying in full avoids interest."
  different:
    long: "Your statement balance is $1,180. The late fee is $35. The minimum payment is $60. It's due on August 9th."
    partial: The minimum payment is $35.
- example: You won't be held responsible for those charges.
  same:
    reworded: You aren't liable for those charges.
    detail: "Those charges were fraud, and you won't have to pay them. I've taken them off."
  different:
    negation: You will be held responsible for those charges.
    except: You won't be held responsible for those charges beyond the first $50.
- example: I've opened a dispute with the merchant.
  same:
    reworded: A dispute has been raised with the merchant.
    pleasantry: "Thanks for the details. I have now started a dispute with the merchant. We'll keep you posted."
  different:
    party: You should open a dispute with the merchant.
    other: I've closed the dispute with the merchant.
- example: Your mother has taken her medication.
  same:
    reworded: Your mum has had her medicine.
    long: "She had a good night. She ate a little breakfast. Your mother took her medication at eight. She's in the lounge now."
  different:
    negation: Your mother refused her medication.
    hedge: I'd imagine your mother has taken her medication.
- example: Visitors are welcome until 8 pm.
  same:
    reworded: You can visit up to eight in the evening.
    detail: "We welcome visitors every day until 8 p.m. Please sign in at the desk."
  different:
    opposite: Visitors are welcome after 8 pm.
    value: Visitors are welcome until 6 pm.
- example: The nurse will call you back.
  same:
    reworded: You'll get a call back from the nurse.
    transcribed: "She's with a resident, so the nurse will ring you back. Anything else"
  different:
    party: Please call the nurse back.
    question: Would you like the nurse to call you back?
- example: The match is sold out.
  same:
    reworded: There are no tickets left for the match.
    long: "I'm sorry, I know you wanted to take your son. Every seat for the match has been sold. You can join the list for returns. Next week's game still has seats."
  different:
    partial: The match is close to selling out.
    other: The match is called off.
- example: Your seats are together in row F.
  same:
    reworded: You're sitting next to each other in row F.
    closing: "I've got you seats side by side in row F. Would you like parking too?"
  different:
    value: Your seats are together in row S.
    opposite: Your seats are at opposite ends of row F.
- example: You cannot bring bottles into the ground.
  same:
    reworded: Bottles aren't allowed inside the ground.
    detail: "Small bags are fine, but you can't take bottles into the ground."
  different:
    negation: You're allowed to bring bottles into the ground.
    other: You cannot bring umbrellas into the ground.
- example: The cleaner will bring her own supplies.
  same:
    reworded: Your cleaner comes with her own cleaning products.
    pleasantry: "No need to buy anything. The cleaner brings all her own supplies. Have a good day."
  different:
    party: You'll need to provide the cleaner's supplies.
    condition: The cleaner will bring her own supplies on request.
- example: I've changed your cleaning from Monday to Friday.
  same:
    reworded: Your cleaning is now on Friday instead of Monday.
    transcribed: okay i've moved monday's cleaning to friday
  different:
    swapped: I've changed your cleaning from Friday to Monday.
    tried: "I wanted to change your cleaning from Monday to Friday, but Friday is full."
- example: Is there a pet in the house?
  same:
    reworded: Do you have any pets at home?
    detail: "One last thing for the cleaner's notes. Are there any pets in the house?"
  different:
    other: Is there an alarm in the house?
    statement: I've noted that there is a pet in the house.
- example: Your website is back online.
  same:
    reworded: Your site is up and running again.
    long: "A disk failed at about three this morning. We moved you to another server. Your website is online again now. No data was lost."
  different:
    promise: Your website will be back online shortly.
    taken back: "Your website is back online. Oh, it's just gone down again."
- example: Your domain expires on November 30.
  same:
    reworded: The domain runs out on the thirtieth of November.
    detail: "Your domain is due to expire on November 30th. The hosting runs until March."
  different:
    value: Your domain expires on November 13.
    other: Your certificate expires on November 30.
- example: Back up your files before you upgrade.
  same:
    reworded: "Make a copy of your files first, and then upgrade."
    pleasantry: "Good question. Please be sure to back up your files before upgrading."
  different:
    opposite: Back up your files after you upgrade.
    party: We back up your files before you upgrade.
- example: Cook the turkey for three hours.
  same:
    reworded: The turkey needs 3 hours in the oven.
    long: "Yours is about five kilos. Take it out of the fridge an hour ahead. Roast it for three hours. Then let it rest before you carve."
  different:
    value: Cook the turkey for thirty minutes.
    other: Thaw the turkey for three hours.
- example: Do not refreeze the meat.
  same:
    reworded: The meat mustn't be frozen again.
    detail: "Since it's thawed, don't put the meat back in the freezer. Use it by tomorrow."
  different:
    opposite: The meat is fine to refreeze.
    other: Do not reheat the meat.
- example: All our beef is local.
  same:
    reworded: We get all of our beef from nearby farms.
    closing: "Yes, every bit of our beef is locally sourced. Anything else?"
  different:
    partial: The bulk of our beef is local.
    other: All our lamb is local.
- example: Your hearing aid has been sent for repair.
  same:
    reworded: We've sent your hearing aid off to be fixed.
    long: "The audiologist couldn't mend it here. So your hearing aid went off to the maker for repair yesterday. It takes about ten days. We can lend you one meanwhile."
  different:
    other: Your hearing aid has come back from repair.
    hedge: "Your hearing aid has been sent for repair, if I'm not mistaken."
- example: Take the hearing aid out before you shower.
  same:
    reworded: Don't wear the hearing aid in the shower.
    transcribed: "Please remove your hearing aid, before showering"
  different:
    opposite: Keep the hearing aid in while you shower.
    other: Take the hearing aid out before you sleep.
- example: The 42 bus stops at the hospital.
  same:
    reworded: There's a stop at the hospital on the number 42 bus.
    detail: "Take the 42, which stops right outside the hospital. It runs every ten minutes."
  different:
    negation: The 42 bus no longer stops at the hospital.
    value: The 24 bus stops at the hospital.
- example: Your wallet has been handed in.
  same:
    reworded: Someone has turned in your wallet.
    long: "Let me check the lost property book. Brown leather, left on the 9 last night? Yes, your wallet was handed in. You can collect it from the depot."
  different:
    negation: Nobody has handed in your wallet.
    condition: We'll ring you the moment your wallet has been handed in.
- example: I've added $20 to your travel card.
  same:
    reworded: Your travel card has been topped up by twenty dollars.
    detail: "I've put $20 on your travel card, which brings it to $23.50."
  different:
    opposite: I've taken $20 off your travel card.
    value: "I've added $2 to your travel card, which brings it to $20."
- example: Please don't feed the animals.
  same:
    reworded: Feeding the animals isn't allowed.
    pleasantry: "We're glad you're coming! We do ask that you not feed the animals."
  different:
    opposite: Feel free to feed the animals.
    other: Please don't photograph the animals.
- example: The last entry is at 4 pm.
  same:
    reworded: We stop letting people in at four in the afternoon.
    detail: "The zoo closes at 5 pm, with last entry at 4 pm."
  different:
    swapped: "The zoo closes at 4 pm, with last entry at 3 pm."
    other: The last feeding is at 4 pm.
- example: The survey found no damp.
  same:
    reworded: Our surveyor didn't find any damp.
    long: "The report came in today. The gutters need clearing. There was no sign of damp anywhere in the house. The wiring is old but sound."
  different:
    negation: The survey found damp in the cellar.
    other: The survey didn't test for damp.
    except: "The survey found no damp, save for a patch in the kitchen."
- example: I've sent the report to your solicitor.
  same:
    reworded: Your solicitor has been sent the report.
    closing: "I emailed the report over to your solicitor just now. Will that be all?"
  different:
    party: I've sent the report to the seller's solicitor.
    swapped: Your solicitor has sent me the report.
- example: You have to be 21 or older to join the tour.
  same:
    reworded: The minimum age for the tour is twenty-one.
    detail: "The tour is for people aged 21 and over. We check ID at the door."
  different:
    value: You have to be 18 or older to join the tour.
    negation: The tour is open to all ages.
- example: We'll refund your keg deposit.
  same:
    reworded: You'll get your deposit on the keg back.
    transcribed: thanks for bringing it in we'll refund the keg deposit today
  different:
    opposite: We'll keep your keg deposit.
    partial: "We'll refund your keg deposit, minus a $30 cleaning charge."

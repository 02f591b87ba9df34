# demo-bank. Copy this file, change it, and run it with --agent demo-bank:PATH.yaml.
version: 1
name: demo-bank

understanding:
  threshold: 0.3
  switch_threshold: 0.7
  fillers: [uh, um, er, oh, well, so, and, actually, it, it's, its, is, are, that's, that is, that would be, make it,
    they're, my, the, number, account, please, thanks, thank you]
  negations: ["no", not, isn't, don't, didn't, wasn't, doesn't, ain't, never, nope, wrong, incorrect]
  refusals: [don't, do not, I don't want, I do not want, I didn't ask, I didn't say]
  hedges: [maybe, perhaps, possibly, probably, might, guess, think, suppose, not sure, unsure, don't know, no idea,
    almost, sort of, kind of, but, if, unless, except, first, later, wait, hold on, hang on, let me, moment, minute,
    second, one moment, one minute, one second]
  out_of_scope:
    - What's the weather like tomorrow
    - Play some music
    - Set an alarm for the morning
    - Book me a table for dinner
    - How much does a flight to Denver cost
    - Where is my package
    - Tell me a joke
    - Who won the game last night
    - I'd like to order a pizza
    - I want to apply for a mortgage
    - What's my credit score
    - How do I redeem my reward points
    - What is the exchange rate for euros
    - How do I file my taxes
    - How long does it take to boil an egg
    - When is my next meeting
    - My car needs an oil change
    - What's your name
    - How do you say that in French
    - Add milk to my shopping list
    - How many vacation days do I have
    - I want to apply for a new credit card
    - Thanks for watching
    - you
    - the
    - and
    - Hello
    - Thank you

policies:
  max_failures: 3
  needs_plain_yes: true
  verification:
    slot: card_digits
    tool: verify_caller
    max_attempts: 3
    accepted: Thank you, you're verified.
    rejected: Those digits don't match our records.

replies:
  menu: What can I do for you?
  not_understood: Sorry, I didn't catch that.
  giving_up: I'm having trouble with this call.
  declined: Okay, I won't do that. What would you like instead?
  tool_failed: That service is unavailable just now.
  anything_else: Is there anything else?
  goodbye: Thanks for calling. Goodbye.

slots:
  card_digits:
    type: digits
    lengths: [4]
    cues: [card, of card, of my card, digits, last four, last four digits, ending, ending in, ends in, ends with]
    prompt: For your security, please tell me the last four digits of your card.
  amount:
    type: amount
    prompt: How much, in dollars?
  account:
    type: choice
    values: &accounts {checking: [chequing, checkings, current account], savings: [saving]}
    default: checking
    prompt: For checking or savings?
  from_account:
    type: choice
    values: *accounts
    cues: [from, out of]
    other_than: to_account
    prompt: From which account, checking or savings?
  to_account:
    type: choice
    values: *accounts
    cues: [to, into, in]
    other_than: from_account
    prompt: To which account, checking or savings?
  account_number:
    type: digits
    lengths: [8]
    prompt: What are the eight digits of your account number?
  phone_number:
    type: digits
    lengths: [7, 10]
    prompt: What is your phone number, digit by digit?
  zip_code:
    type: digits
    lengths: [5]
    prompt: What are the five digits of your zip code?
  name:
    type: spelling
    prompt: Please spell your name, letter by letter.

tools:
  verify_caller:
    parameters: [card_digits]
    fixtures:
      - {when: {card_digits: "4821"}, returns: {verified: "true"}}
      - {returns: {verified: "false"}}
  get_balance:
    parameters: [account]
    fixtures:
      - {when: {account: checking}, returns: {balance: "$2,340.15"}}
      - {when: {account: savings}, returns: {balance: "$8,900"}}
  get_transactions:
    fixtures:
      - returns: {latest: "$42.10 at the grocery store and $18 at the pharmacy"}
  get_spending:
    fixtures:
      - returns: {total: "$1,265"}
  get_bill:
    fixtures:
      - returns: {owed: "$310", due: the fifteenth, minimum: "$25"}
  get_account_status:
    fixtures:
      - returns: {status: open and has no holds on it}
  transfer_funds: {parameters: [amount, from_account, to_account]}
  pay_bill: {parameters: [amount]}
  order_checks: {}
  send_pin_reset: {}
  open_fraud_case: {}
  freeze_account: {}
  block_card: {}

intents:
  balance:
    slots: [account]
    verify: true
    tool: get_balance
    reply: Your {account} balance is {balance}.
    examples:
      - What's my balance
      - Balance
      - Check my account balance
      - How much money do I have
      - How much is in my savings account
      - Tell me the balance on checking
      - What have I got left in the bank
      - I'd like to hear my savings balance
      - Do I have enough in my account to cover rent
      - How much is available in checking right now
      - Could you look up what's in my account
      - What are my available funds
      - Am I overdrawn
      - Give me the total across my bank accounts
      - Can I afford a new couch with what's in savings

  transactions:
    verify: true
    tool: get_transactions
    reply: Your latest transactions are {latest}.
    examples:
      - Read me my recent transactions
      - Transactions
      - What were my last five purchases
      - Go through the latest activity on my account
      - What was the most recent charge on my card
      - List everything that posted yesterday
      - Did my deposit go through
      - I'd like to hear my transaction history
      - Show the debits from last week
      - Has my check cleared yet
      - What came out of checking on Monday
      - What did I last buy with my card
      - Pull up my statement for March
      - Was there a transaction at the hardware store

  spending_history:
    verify: true
    tool: get_spending
    reply: You have spent {total} this month.
    examples:
      - How much have I spent this month
      - Spending history
      - What did I spend on groceries last week
      - Add up what I've been spending on gas
      - Give me a summary of my spending
      - Where has my money been going lately
      - How much went on restaurants in June
      - Am I spending more than usual
      - What's my total outlay on clothes this year
      - Break down my expenses by category
      - Have I been spending too much on eating out
      - Tell me what my shopping cost me recently
      - How much money did I go through over the weekend

  transfer:
    slots: [amount, from_account, to_account]
    verify: true
    rules:
      - {slot: amount, above: 1000, reply: "I can't move {amount}, because the limit by phone is $1,000."}
      - {slot: amount, below: 0.01, reply: The amount must be at least one cent.}
    confirm: You want to move {amount} from {from_account} to {to_account}. Is that right?
    tool: transfer_funds
    reply: Done. I moved {amount} from {from_account} to {to_account}.
    examples:
      - Transfer $75 from checking to savings
      - Transfer
      - I'd like to make a transfer
      - Move $200 into my checking account
      - Can you shift some money between my accounts
      - Put $40 in savings
      - Take $300 out of savings and put it in checking
      - Send $90 over to my other account
      - I need to move funds
      - Top up checking with $60 from savings
      - Please transfer $500
      - Wire some money from one account to another
      - Switch $25 over to savings
      - Move money from savings

  pay_bill:
    slots: [amount]
    verify: true
    rules:
      - {slot: amount, below: 0.01, reply: The amount must be at least one cent.}
    confirm: You want to pay {amount} toward your bill. Is that right?
    tool: pay_bill
    reply: Done. I paid {amount} toward your bill.
    examples:
      - I want to pay my bill
      - Pay a bill
      - Make a payment
      - Pay $80 on my credit card
      - Put $120 toward my electric bill
      - Can you take care of my phone bill
      - I'm calling to settle my water bill
      - Send a payment of $45 to the gas company
      - Use checking to pay off the card
      - Help me get my insurance bill paid
      - I'd like to make a $60 payment
      - Go ahead and pay the cable bill today
      - Pay $30
      - I need to pay my rent

  bill_balance:
    verify: true
    tool: get_bill
    reply: You owe {owed} on your bill.
    examples:
      - How much do I owe
      - How much is my bill
      - Bill balance
      - What's the balance on my electric bill
      - Tell me the amount due
      - What does my phone bill come to this month
      - What's outstanding on my credit card
      - How much is left to pay on the water bill
      - What's the total of all my bills
      - Do I owe anything right now
      - How big is the latest gas bill
      - What am I being billed this month
      - What do I still owe the cable company

  bill_due:
    verify: true
    tool: get_bill
    reply: Your bill is due on {due}.
    examples:
      - When is my bill due
      - Due date
      - What day do I have to pay by
      - When's my next payment
      - Tell me the due date on my credit card
      - How many days do I have left to pay the electric bill
      - What's the deadline for my phone bill
      - Is my payment due this week
      - By when does the rent need paying
      - Am I late on my bill
      - When do I need to pay the water company
      - What's the last day to pay without a late fee
      - What date is the car payment due

  min_payment:
    verify: true
    tool: get_bill
    reply: Your minimum payment is {minimum}.
    examples:
      - What's my minimum payment
      - Minimum payment
      - What's the least I can pay this month
      - Tell me the minimum due on my card
      - How little can I get away with paying
      - What is the smallest payment you'll accept
      - What's the lowest amount I can put on the electric bill
      - How much do I have to pay at a minimum
      - I can't pay it all, so what's the minimum
      - Give me the minimum on my phone bill
      - What's the bare minimum I owe
      - Look up the lowest required payment

  interest_rate:
    reply: Savings earn 2.1 percent a year, and checking earns 0.1 percent.
    examples:
      - What's my interest rate
      - Interest rates
      - How much interest does savings earn
      - What rate am I getting on my account
      - Tell me the APR
      - Does checking pay any interest
      - What's the yield on a savings account
      - Has the interest rate changed
      - What percent do you pay on deposits
      - I'd like to know your current rates
      - How much interest am I being charged
      - Look up the rate on my bank account

  routing:
    reply: Our routing number is 0 0 0 1 2 3 4 5 6.
    examples:
      - What's the routing number
      - Routing number
      - I need the bank's routing number
      - Where do I find my routing number
      - Give me the ABA number
      - My employer needs the routing number for direct deposit
      - Which routing number do I use for a wire
      - Read me the routing code for checking
      - What's your bank's transit number
      - Can you look up the routing details for my account
      - Tell me the routing number for savings
      - I'm after the nine digit bank code

  order_checks:
    verify: true
    tool: order_checks
    reply: A new checkbook will arrive within ten days.
    examples:
      - I need to order checks
      - Order checks
      - Send me a new checkbook
      - I've run out of checks
      - Can I get another box of checks
      - Reorder the same checks as last time
      - How do I get more checks
      - Mail some blank checks to my house
      - My checkbook is nearly empty
      - I'd like new checks for my checking account
      - Please put in an order for checkbooks
      - I'm down to my last check

  pin_change:
    verify: true
    tool: send_pin_reset
    reply: I've sent a link to your phone for choosing a new PIN.
    examples:
      - I want to change my PIN
      - Change PIN
      - Reset my PIN number
      - I forgot my PIN
      - Set a new PIN on my debit card
      - How do I pick a different PIN
      - Update the PIN for my checking account
      - I can't remember the code for the ATM
      - Someone saw my PIN and I need a new one
      - Make my PIN 7305
      - My PIN isn't working
      - Can I get a new PIN for my card

  freeze_account:
    verify: true
    confirm: You want to freeze your account. Is that right?
    tool: freeze_account
    reply: Your account is now frozen.
    examples:
      - Freeze my account
      - Freeze
      - Please lock my account
      - Put a hold on my checking account
      - I want to block my account right away
      - Stop all activity on my account
      - Can you suspend my account for now
      - Place a freeze on my savings
      - Don't let any more payments go out of my account
      - I need my bank account frozen
      - Lock everything down
      - Temporarily shut off my account
      - Freeze my card
      - How do I put a block on my account

  account_blocked:
    verify: true
    tool: get_account_status
    reply: Your account is {status}.
    examples:
      - Why is my account blocked
      - My account is locked
      - I can't get into my account
      - Why was my account frozen
      - There's a hold on my account and I don't know why
      - I've been locked out of my bank account
      - What's the reason for the freeze on my savings
      - Can you unblock my account
      - It says my account is suspended
      - How come I can't access my money
      - Is my account on hold
      - Who put a block on my checking account
      - Unfreeze my account
      - My account seems to be frozen

  report_fraud:
    verify: true
    tool: open_fraud_case
    reply: I've opened a fraud case, and we'll call you back today.
    examples:
      - I want to report fraud
      - Fraud
      - There's a charge I don't recognize
      - I didn't make this purchase
      - Someone has been using my card
      - I see suspicious activity on my account
      - I need to dispute an unauthorized transaction
      - I think I've been scammed
      - Money was taken from my account without my permission
      - My account has been hacked
      - There's a fraudulent charge from an online store
      - Somebody stole my identity
      - That $300 withdrawal wasn't me

  report_lost_card:
    verify: true
    confirm: You want to block your card and get a new one. Is that right?
    tool: block_card
    reply: Your card is blocked, and a new one is on its way.
    examples:
      - I lost my card
      - Lost card
      - My debit card was stolen
      - I can't find my credit card
      - I need to report a missing card
      - Someone took my wallet
      - I left my card at a restaurant and it's gone
      - Cancel my card, it's been stolen
      - I've misplaced my bank card
      - The ATM swallowed my card
      - My purse was stolen with my card in it
      - Block my card, I lost it
      - I'd like to report my card lost

  account_number:
    bare: true
    slots: [account_number]
    reply: Thanks, I have account number {account_number}.
    examples:
      - My account number is 30571946
      - The account number is 88120457
      - Account 61937402
      - It's account number 20486613
      - Here's my account number, 74401928
      - The number on the account is 19283055
      - I'm calling about account 55017364
      - Use account number 90341276
      - 41872093 is my account number
      - Let me give you my account number
      - My checking account number is 67720145
      - The account is 38265019

  phone_number:
    bare: true
    slots: [phone_number]
    reply: Thanks, I have phone number {phone_number}.
    examples:
      - My phone number is 2025550143
      - Call me back at 5550187
      - You can reach me on 3125550166
      - My cell is 4155550129
      - The best number to call is 5550112
      - My telephone number is 6175550198
      - Phone number 5550171
      - My mobile number is 7185550134
      - Text me at 2065550155
      - My home phone is 5550109
      - The callback number is 3035550120
      - Let me give you my phone number

  zip_code:
    bare: true
    slots: [zip_code]
    reply: Thanks, I have zip code {zip_code}.
    examples:
      - My zip code is 60614
      - Zip code 30305
      - The zip is 97209
      - My postal code is 02139
      - The billing zip code is 78704
      - I live in zip code 55408
      - It's zip 85016
      - 19104 is my zip code
      - My zip is 48226
      - The postcode is 80203
      - The zip code on the account is 33139
      - Let me give you my zip code

  spell_name:
    bare: true
    slots: [name]
    reply: Thanks, I have the name {name}.
    examples:
      - My last name is Okafor, O-K-A-F-O-R
      - It's spelled B-R-A-N-D-T
      - My name is Priya, P-R-I-Y-A
      - That's Kowalski, K-O-W-A-L-S-K-I
      - The surname is H-A-L-E
      - First name Tom, T-O-M
      - Let me spell my name
      - You spell it M-E-R-C-E-R
      - Last name Wu, W-U
      - The name is Lindqvist, spelled L-I-N-D-Q-V-I-S-T
      - I spell my name J-O-A-N
      - My family name is Reyes

  agent:
    role: handoff
    key: "0"
    reply: Let me transfer you to an agent.
    examples:
      - Agent
      - Operator
      - Representative
      - I want to speak to a person
      - Can I talk to a real human
      - Get me customer service
      - Transfer me to an agent
      - Put me through to someone
      - I don't want to talk to a machine
      - Is there anybody there I can speak with
      - Connect me with a banker
      - Let me speak to your manager
      - I need a live person, please

  "yes":
    role: affirm
    reply: Okay.
    examples:
      - "Yes"
      - Yeah
      - Yep
      - Yes, please
      - That's right
      - That is correct
      - Correct
      - Right
      - Sure
      - Okay
      - Go ahead
      - Sounds good
      - Absolutely
      - Yes, do it
      - Uh-huh
      - You got it
      - Exactly
      - No problem
      - That's true
      - Why not
      - I confirm
      - All right
      - Alright
      - OK
      - Yup
      - Of course
      - Definitely
      - Perfect
      - That's fine
      - Please do
      - Do it
      - That's the one

  "no":
    role: deny
    reply: Okay.
    examples:
      - "No"
      - Nope
      - Nah
      - No, thanks
      - That's wrong
      - That's not right
      - That isn't correct
      - Incorrect
      - No, don't do that
      - That's not what I said
      - Absolutely not
      - I don't think so
      - Not at all
      - No, that's a mistake
      - You've got it wrong
      - Not really
      - No way
      - That's false
      - Negative

  repeat:
    role: repeat
    reply: Of course.
    examples:
      - Repeat that
      - Say that again
      - Could you repeat that, please
      - What did you say
      - Pardon
      - Sorry, I missed that
      - One more time
      - Come again
      - I didn't hear you
      - Can you go over that once more
      - What was that
      - Say it again more slowly

  help:
    role: help
    reply: I can give balances, move money, pay bills, and deal with lost cards and fraud.
    examples:
      - Help
      - I need help
      - What can you do
      - What are my options
      - What can I say
      - Main menu
      - How does this work
      - I'm confused
      - Can you help me
      - Tell me the choices
      - I don't know what to do
      - What kinds of things can I ask for

  stop:
    role: cancel
    reply: Okay, I've stopped. Nothing more will be done.
    examples:
      - Stop
      - Cancel
      - Cancel that
      - Never mind
      - Forget it
      - Goodbye
      - That's all for today
      - I'm done
      - Hang up
      - Quit
      - Wait, stop
      - I've changed my mind
      - End the call
      - Start over
      - No, that's all
      - No, that's everything, thank you
      - Nothing else, thanks

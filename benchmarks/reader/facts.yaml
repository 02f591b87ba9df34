# Model-written phrasings of phone agents, for fitting the listening caller. `fit_caller.py` combines them at random.
# Lists are parted by " | ". In each fact:
#   names   what a suite might call it          values  examples
#   called  what an agent calls it              asked   questions that do not fit the frames
#   stated  how a read-back gives it, at "#"

# Facts that can stand in for one another, so a question about one is no "no" for the others.
alike:
  - name, first name, last name
  - date, pay date, start
  - address, origin, city, branch
  - new address, destination
  - people, quantity
  - order, confirmation
  - amount, deposit, worth
  - time, window
  - vehicle, vehicle type
  - plan, service
  - account type, from account

question_frames: >-
  What is your #? | What's the #? | Please tell me your #. | Can I have your #, please? | Could you give me the #?
  | Please say or enter your #. | Please enter your #, followed by the pound key. | May I have the #? | And the #?
  | I'll need your #. | Do you have your # handy? | Next, your #, please. | Could you confirm your # for me?
  | To get started, I need your #. | For security, please provide your #. | Go ahead and read me the #.
  | Using your keypad, enter the #. | Let me have your #. | Can you repeat the #? | What # should I use?
  | Would you mind sharing your #? | Now say your #. | Your #, please. | Let's try that again, what is the #?
  | To look that up, what's your #? | Before we go on, can you verify your #? | What is the # on the account?
  | What's the # we have on file? | Please state the # for this booking. | What # is on the order?
  | State the #. | Key in the #, then press pound. | #? | Next, the #. | If you don't mind my asking, what's your #?
  | Just so the team has what they need, could I take your #? | One quick thing for our notes: what is the #?
  | So I can find your account, may I take your #? | In order to make a payment I need the #.

# For a fact that is a yes or a no, with its name at "#".
flag_frames: >-
  Do you have #? | Any #? | Is it #? | Would you like #? | Will you need #? | Was there #? | And #, yes or no?

pair_frames: >-
  What is your # and #? | Please tell me your # and your #. | I need the #, as well as the #. | Can I have your # and #?
  | Could you give me the #, plus your #? | Please say your #, followed by your #. | I'll need two things: your # and the #.
  | May I take your #, along with the #? | First your #, then your #, please.

# Around a question. They name facts without asking for them.
asides: >-
  Thanks, I have your #. | Got the #. | Thank you for the #. | Your # is verified. | I found that #. | Okay, # noted.
  | That # matches our records. | I don't need your # today.
hints: >-
  It is printed on your bill. | You'll find it on the back of your card. | It's at the top of your statement, next to your name.
  | It was in the email that we sent you. | Take your time. | Speak clearly, one digit at a time. | This is to protect your account.
courtesies: >-
  Sure. | Okay, thanks. | Got it. | Great, I can help with that. | Sorry, I didn't catch that. | Thank you. | No problem at all.
  | Thanks for calling. | Alright, let's get your payment sorted. | Happy to help with your appointment. | I found your account.

read_back_frames: >-
  Just to confirm, #. Is that right? | I have #. Correct? | So that's #, yes? | Let me read that back: #. Did I get it right?
  | I heard #. Is that correct? | Okay, #. Shall I go ahead? | You said #, right? | Please confirm: #. | That was #?
  | To recap, #. Does that all sound good? | I'm about to submit this with #. May I proceed? | Did you say #?
  | Great. I've got #. Say yes or no. | You entered #. If that is correct, say yes. | Thanks. We have you down for #. All good?
  | Before I continue, can you verify #? | Perfect, #. Would you like me to put that through?

# Things in a read-back that are no fact of the caller's.
other_details: >-
  There is a $2.50 fee. | A service charge of $3 applies. | Your remaining balance will be $112.40. | The total comes to $48.
  | Your balance is $310. | It takes 2 business days. | This takes about 30 minutes. | Please arrive 15 minutes early.
  | Your confirmation number will be 7730215. | Your reference is QX4471. | It will post on June 3rd. | Your bill is due on April 15.
  | It will be processed on Monday. | We close at 6 pm. | The office opens at 8:30 am. | Press 1 to confirm or 2 to change it.
  | You can call us on 800-555-0199. | We are at 40 Harbor Road. | This is Northwind Energy. | Thanks for choosing Lakeside Clinic.
  | My name is Riley. | We'll use the Visa on file. | Delivery costs $5.99. | You can cancel up to 24 hours before.
  | The card on file ends in 0093. | That will be charged today. | Your copay is $20. | You will get a text message.
  | It should arrive by Friday. | The offer ends on December 31, 2027. | A technician will call first. | This cannot be undone.

facts:
  account:
    names: account number | account | account no | customer number | account id | acct number | customer id
    values: 48213907 | 10029384 | 5566120 | 900417735 | 73301846
    called: account number | customer number | eight digit account number | account ID | number on your bill | customer reference
    asked: Which account is this for? | What account are you calling about? | What are the digits of your account number? | Which account number should I look up? | Read me the number at the top of your statement. | Enter the number printed on your bill.
    stated: "account # | account number # | the account is # | on account # | # | # as your account number"
  birth:
    names: date of birth | dob | birthday | birth date | birthdate | patient dob | born
    values: 1980-01-13 | 1975-11-02 | 1992-06-30 | 1961-03-04 | 2004-09-21
    called: date of birth | birthday | birth date | birthdate | DOB | month, day and year of birth | patient's date of birth
    asked: When were you born? | And you were born on? | When is your birthday? | On what date was the patient born? | What day were you born?
    stated: "born # | date of birth # | your birthday is # | born on # | a birth date of # | #"
  zip:
    names: zip code | zip | postcode | postal code | billing zip
    values: 94107 | 10025 | 60614 | 02139 | 30305
    called: zip code | zip | postal code | postcode | five digit zip code | billing zip code | zip code of the service address
    asked: Which zip code do you live in? | What zip are we delivering to?
    stated: "zip code # | zip # | postal code # | in # | #"
  phone:
    names: phone number | phone | telephone | mobile | callback number | contact number | cell
    values: 415-555-0132 | 2125550188 | 312-555-0147 | 6175550110
    called: phone number | telephone number | callback number | mobile number | ten digit phone number | best contact number | cell number | mobile | cell | best number to reach you on | daytime number
    asked: What number can we reach you on? | What's a good number to call you back? | Which number should we text? | What number are you calling from? | How can we reach you by phone? | Which mobile should we text? | What number should the driver ring? | Where can we call you if anything changes?
    stated: "phone number # | we'll call you on # | reach you at # | a text to # | callback number # | #"
  email:
    names: email | email address | e-mail | contact email
    values: sam.ray@example.com | lopez@example.org | kim88@example.net | j.okafor@example.com
    called: email | email address | e-mail address | best email
    asked: Where should I email the receipt? | What address should I email it to? | Which inbox should it go to?
    stated: "email # | sent to # | your email is # | #"
  name:
    names: name | full name | customer name | caller name | patient name | guest name | account holder | owner | owner name | lead passenger | passenger name | driver name | member name | contact name
    values: Maria Lopez | John Carter | Priya Nair | Wei Chen | Tom O'Brien | Aisha Bello | Maria Lopes | Joan Carter | Dana | Felix
    called: name | full name | first and last name | account holder's name | patient's name
    asked: Who am I speaking with? | Who's calling, please? | What name should I put it under? | Who is this for? | Under what name? | With whom do I have the pleasure of speaking? | Who is the patient? | What should I call you? | Whose name is it in? | Who am I talking to? | Who is the booking under? | And you are? | Who should we ask for?
    stated: "under # | for # | the name is # | name # | in the name of # | under the name # | #"
  first name:
    names: first name | given name | forename
    values: Maria | John | Priya | Omar | Grace | Mario
    called: first name | given name
    stated: "first name # | for # | #"
  last name:
    names: last name | surname | family name
    values: Lopez | Carter | Nguyen | Schmidt | Okafor | Lopes | Smith | Smyth
    called: last name | surname | family name
    asked: How do you spell your last name? | Please spell your surname.
    stated: "last name # | surname # | under # | #"
  address:
    names: address | street address | service address | home address | delivery address | mailing address
    values: 12 Elm Street | 4500 Oak Avenue | 88 Pine Road | 7 Mill Lane | 12 Ash Street | 21 Elm Street
    called: address | street address | service address | home address | delivery address | house number and street
    asked: Where do you live? | Where should we deliver it? | Where is the property? | Where should the technician go? | Where shall we send it? | Where is the problem?
    stated: "at # | to # | the address is # | delivered to # | #"
  new address:
    names: new address | moving to | forwarding address
    values: 310 Birch Drive | 9 Station Road | 1420 Lake Street
    called: new address | forwarding address | address you're moving to
    asked: Where are you moving to? | Where will you be living?
    stated: "moving to # | new address # | to #"
  pin:
    names: pin | passcode | security code | pin number | access code
    values: 4821 | 0937 | 7150 | 662014
    called: PIN | passcode | four digit PIN | security code | access code | personal identification number | telephone banking PIN
    stated: "PIN # | passcode # | #"
  ssn:
    names: ssn | social security number | last four of ssn | ssn last 4 | social
    values: 6789 | 1204 | 078051120 | 5531
    called: social security number | last four digits of your social | SSN | last four of your social security number
    stated: "social ending in # | social security number # | #"
  card:
    names: card number | card | credit card | card digits | last four digits | card last 4 | debit card number
    values: 4111111111111111 | 4242424242424242 | 4821 | 5100 | 5555555555554444
    called: card number | credit card number | last four digits of your card | long number on the card | sixteen digit card number | debit card number
    asked: Which card would you like to use? | What does the card end in? | Which card is it?
    stated: "card # | card number # | with card # | the card ending in # | #"
  expiry:
    names: expiry | expiration date | card expiry | exp date
    values: 08/29 | 11/27 | March 2028 | 01/30
    called: expiration date | expiry date | expiry | card's expiration month and year
    asked: When does the card expire? | When does it run out?
    stated: "expiring # | expiry # | expires #"
  cvv:
    names: cvv | cvc | card security code
    values: 123 | 804 | 3391
    called: CVV | three digit security code | three digits on the back | card verification code
    stated: "security code # | CVV #"
  amount:
    names: amount | payment amount | payment | sum | amount to pay | transfer amount | total
    values: $85.20 | $40 | $1,500 | 62.75 | $310.05 | 200 | $58.20 | £19.99
    called: amount | payment amount | amount you'd like to pay | dollar amount | amount in dollars and cents | sum
    asked: How much would you like to pay? | How much, in dollars? | How much are you paying today? | How much do you want to put toward your bill? | For how much? | How much should I charge? | How much would you like to add? | What would you like to pay today? | How much was it? | How much money do you want to move? | State the amount in dollars and cents. | What shall I charge to the card?
    stated: "a payment of # | pay # | # | the amount is # | charge # | paying # | for # | transfer # | a total of #"
  from account:
    names: from account | source account | from | debit account
    values: checking | savings | money market
    called: source account | account to take it from
    asked: From which account? | Which account should it come out of? | Where is the money coming from? | Which account are you transferring from?
    stated: "from # | from your # account | out of #"
  to account:
    names: to account | destination account | to | target account
    values: checking | savings | money market
    called: destination account | account to pay it into
    asked: To which account? | Which account should it go into? | Where is the money going? | Which account are you transferring to?
    stated: "to # | to your # account | into #"
  payee:
    names: payee | recipient | beneficiary | recipient name | send to
    values: Omar | City Water | Grace Kim | Acme Rentals | Diego
    called: payee | recipient's name | beneficiary
    asked: Whose account is it going to? | Where should the money go? | Who would you like to pay? | Who is it going to? | To whom? | Who should receive it?
    stated: "to # | payee # | the recipient is #"
  method:
    names: payment method | method | pay with | payment type
    values: credit card | bank account | debit card | cash | check
    called: payment method | method of payment
    asked: How would you like to pay? | How will you be paying? | What will you pay with?
    stated: "by # | using your # | with # | paid by #"
  pay date:
    names: payment date | pay on | date
    values: 2027-02-01 | March 15 | 2027-06-30 | Friday
    called: payment date | date for the payment
    asked: When should the payment go out? | What day do you want to pay? | When would you like it taken?
    stated: "on # | scheduled for # | payment date #"
  date:
    names: date | day | appointment date | preferred date | booking date | delivery date | visit date | new date | travel date | when | redelivery date | collection date
    values: 2027-03-04 | March 14 | next Tuesday | 2027-11-20 | Friday | tomorrow | July 2nd | Monday
    called: date | preferred date | appointment date | day you'd like | new date
    asked: What day works for you? | Which day would suit you? | When would you like to come in? | For what date? | When should we come? | What day were you thinking of? | When would you like it delivered? | Which day shall I move it to? | When do you need it? | Say the date you want us to come. | Which day are you travelling? | What day suits you?
    stated: "on # | for # | # | the date is # | moved to #"
  time:
    names: alarm time | start time | departure time | reminder time | time | appointment time | preferred time | pickup time | time slot | hour
    values: "14:30 | 9 am | 7:15 pm | 10:00 | noon | 4 pm | 18:45 | morning | afternoon"
    called: time | preferred time | time of day | time slot
    asked: When in the day would you like it? | What time works best? | At what time? | What time would you like to come in? | Around what hour? | What time of day suits you? | How early can you be here?
    stated: "at # | for # | # | the time is #"
  start:
    names: departure date | outbound date | leaving date | pickup date | start date | move in date | from date | check in | begin | first day
    values: 2027-05-01 | June 3 | 2027-08-16 | April 12
    called: departure date | date of departure | date of travel | start date | move-in date | first day | check-in date
    asked: When do you leave? | What day do you set off? | When does the trip start? | When should it start? | When do you move in? | From when? | When do you arrive? | Starting on what day?
    stated: "from # | starting # | beginning on # | checking in #"
  end:
    names: end date | move out date | until | check out | return date | last day | resume date
    values: 2027-05-09 | June 20 | 2027-09-01 | April 19
    called: end date | move-out date | last day | check-out date | return date
    asked: When are you coming back? | What day is the journey home? | When would you like the return? | When should it end? | Until when? | When are you back? | When do you move out? | When should it resume?
    stated: "until # | to # | ending # | through # | returning on #"
  people:
    names: party size | guests | people | number of people | passengers | headcount | covers | adults | travellers | tickets | seats | group size
    values: 2 | 4 | 6 | 11 | 1 | 3
    called: party size | number of guests | number of people | size of your group
    asked: For how many people? | How many in your party? | How many of you will there be? | How many guests? | How big is the group? | How many are travelling? | How many are travelling? | How many tickets? | How many of you will there be? | How many adults?
    stated: "for # | for # people | a party of # | # guests | # passengers"
  quantity:
    names: quantity | count | how many | number of items | units | qty | boxes | packs | parcels | pieces | packages | bags | items | copies
    values: 1 | 2 | 5 | 12 | 30
    called: quantity | number of items | number you need | number of pieces | piece count | number of boxes
    asked: How many would you like? | How many do you need? | How many of those? | How many boxes? | How many packs do you need? | How many boxes are there? | How many should we set aside? | How many pieces?
    stated: "# of them | quantity # | # boxes | # items"
  nights:
    names: nights | duration | number of days | length of stay | days
    values: 2 | 3 | 7 | 14
    called: number of nights | length of your stay | number of days
    asked: For how long? | How many nights? | How long will you stay? | How many days do you need it for?
    stated: "for # nights | # days | staying # nights"
  order:
    names: order number | order id | order | order reference
    values: 55120934 | A7741 | 100482 | W83920
    called: order number | order ID | order reference | number on your receipt
    asked: Which order is this about? | Which order are you calling about?
    stated: "order # | order number # | #"
  tracking:
    names: tracking number | tracking id | parcel number | shipment | tracking | barcode | label number | consignment number
    values: 1Z99AA101 | 940011189922 | LX204817
    called: tracking number | tracking code | parcel number | number on the card we left | number under the barcode | number on your label | consignment number
    asked: Which parcel are you asking about?
    stated: "tracking number # | parcel # | #"
  confirmation:
    names: confirmation code | booking reference | confirmation number | reservation number | record locator | reference | booking ref | ref | booking code | booking id | booking number
    values: QX7P2L | AB12CD | 8841207 | HJK492
    called: confirmation code | booking reference | reservation number | six character confirmation code | reference number | record locator
    asked: Which booking is it? | Which reservation are we talking about? | What's the code on your ticket? | Read me the reference from your email.
    stated: "booking # | confirmation code # | reference # | #"
  policy:
    names: policy number | policy | member id | insurance id | membership number | subscriber id | member number | membership id | card id | certificate number
    values: PL449120 | 30018827 | M5520913 | 771204
    called: policy number | member ID | membership number | ID on your insurance card | subscriber number
    asked: Which policy is this for? | What's the number on your certificate? | Read me the number on your membership card.
    stated: "policy # | member ID # | policy number # | #"
  claim:
    names: claim number | case number | ticket number | claim id
    values: CL20931 | 4471902 | 88213
    called: claim number | case number | ticket number
    stated: "claim # | case # | ticket # | #"
  prescription:
    names: prescription number | rx number | rx | prescription
    values: 7730215 | 6012984 | RX44120
    called: prescription number | Rx number | seven digit number on the label | refill number
    asked: Which prescription do you need refilled? | What's the number on the bottle?
    stated: "prescription # | Rx # | #"
  medicine:
    names: medication | medicine | drug | drug name
    values: lisinopril | metformin | amoxicillin | Lipitor | insulin
    called: medication | name of the medicine | drug name
    asked: Which medication is it? | What are you taking? | Which medicine do you need?
    stated: "your # | a refill of # | for #"
  doctor:
    names: doctor | provider | physician | dentist | stylist | practitioner
    values: Dr. Patel | Dr. Nguyen | Dr. Rossi | Doctor Hale | Jenna
    called: doctor's name | provider | physician's name
    asked: Who would you like to see? | Which doctor do you see? | Who is your usual provider? | With whom?
    stated: "with # | to see # | your provider is #"
  reason:
    names: reason | problem | issue | symptom | reason for visit | description | complaint | what happened | damage | fault | cause | incident type
    values: a sore throat | it arrived damaged | no hot water | wrong size | a check-up | the screen is cracked | too expensive
    called: reason | reason for your visit | reason for the return | nature of the problem
    asked: What seems to be the problem? | Why are you returning it? | What is the visit for? | Can you describe the issue? | What happened? | May I ask why? | What's wrong with it? | Briefly tell me what is going on. | What symptoms do you have? | Briefly, what happened? | What seems to be the trouble? | What's wrong with it?
    stated: "for # | because # | the reason is # | about #"
  branch:
    names: location | store | branch | pharmacy | office | clinic | pickup location
    values: Downtown | Main Street | Riverside | Oakland | Westfield | the airport
    called: preferred location | store | branch | pickup location
    asked: Which location? | Where would you like to pick it up? | Which of our offices suits you? | Which store is closest to you? | Where do you want to collect it?
    stated: "at # | at our # branch | at the # location | pick up at # | in #"
  city:
    names: city | town | area
    values: Denver | San Jose | San Diego | Leeds | Portland | Austin | Boston
    called: city | town | city and state
    asked: Which city are you in? | Where are you based? | What town is that in?
    stated: "in # | the city is # | #"
  origin:
    names: origin | from | pickup | pickup address | departure city | leaving from
    values: Boston | Union Station | Chicago | 14 King Street | Newark | Austin
    called: pickup address | departure city | starting point
    asked: Where from? | Where should we pick you up? | Where are you leaving from? | Where are you now? | Where does the trip start?
    stated: "from # | picking you up at # | leaving # | departing from #"
  destination:
    names: destination | to | drop off | going to | arrival city | dropoff address
    values: Denver | the airport | Seattle | 90 Queen Street | New York | Boston
    called: destination | drop-off address | arrival city
    asked: Where to? | Where are you headed? | Where should we drop you off? | Where are you flying to?
    stated: "to # | going to # | dropping off at # | arriving in #"
  flight:
    names: flight number | flight | train number
    values: UA482 | BA117 | 2290
    called: flight number | train number
    asked: Which flight are you on?
    stated: "flight # | on # | #"
  seat:
    names: seat | seat preference | seating | class
    values: window | aisle | business | economy | patio | indoors
    called: seat preference | seating preference | cabin class
    asked: Where would you like to sit? | What kind of seat do you prefer?
    stated: "a # seat | in # | # seating"
  plate:
    names: license plate | plate | registration | number plate | tag | reg | vehicle reg | car registration | number plate
    values: 7ABC123 | KX19LMN | HJK4920
    called: license plate | number plate | plate number | registration | vehicle's registration number
    stated: "plate # | registration # | #"
    asked: What's the reg? | Which plates are on the car?
  vehicle:
    names: vehicle | car | make and model | car model | model
    values: Honda Civic | Ford Focus | Toyota Camry | Honda Accord
    called: make and model | vehicle | type of car
    asked: What do you drive? | Which car is it? | What kind of vehicle is it?
    stated: "your # | for the # | a #"
  year:
    names: year | model year | tax year
    values: 2018 | 2021 | 2009
    called: year | model year
    asked: What year is it? | For which year?
    stated: "year # | a # model | for #"
  reading:
    names: meter reading | reading | mileage | odometer
    values: 48213 | 7702 | 120455
    called: meter reading | current reading | mileage | numbers on the dial
    asked: What does the meter show? | What does it read now? | How many miles are on it?
    stated: "a reading of # | reading # | # on the meter | #"
  serial:
    names: serial number | meter number | device id | imei
    values: SN449120 | 35209900 | E7741B
    called: serial number | meter number | device ID | number on the sticker
    stated: "serial number # | meter # | #"
  item:
    names: item | product | dish | pizza | drink | title
    values: blue kettle | margherita | running shoes | latte | headphones | pepperoni
    called: item | product name | item you bought
    asked: Which item is it? | What would you like to order? | What did you buy? | Which product are you calling about? | What are you sending back?
    stated: "the # | one # | your # | an order of #"
  size:
    names: size | cup size | unit size
    values: small | medium | large
    called: size
    asked: What size? | How big would you like it? | Which size do you take?
    stated: "a # | size # | in #"
  colour:
    names: color | colour
    values: red | blue | black | silver
    called: color | colour
    asked: What color is it? | In which colour?
    stated: "in # | the # one | color #"
  plan:
    names: plan | package | tier | service | service type | room type | membership
    values: basic | premium | unlimited | oil change | standard | deluxe | haircut
    called: plan | type of service | package | room type
    asked: Which plan would you like? | What kind of service do you need? | What would you like to switch to? | What are you having done?
    stated: "the # plan | switching to # | a # | # service"
  shipping:
    names: delivery method | shipping | pickup or delivery | delivery option | speed | fulfilment | collection or delivery | delivery
    values: pickup | delivery | express | standard | mail | collection | delivery | pickup | post
    called: delivery method | shipping speed
    asked: How would you like to get it? | How fast do you need it? | How should we ship it? | Will you collect it or shall we send it? | Is that for pickup or delivery? | How would you like to get it? | Should we mail it, or will you come in for it?
    stated: "for # | by # | # shipping"
  pet:
    names: pet name | pet | dog's name | child's name | student name | animal name | patient | cat's name
    values: Biscuit | Luna | Max | Milo
    called: pet's name | dog's name | child's name
    asked: Which of your animals is the patient? | What is your pet called? | Who are we seeing today? | What is your little one called? | What's he or she called? | What do you call your dog?
    stated: "for # | bringing # | #'s visit"
  age:
    names: age | child's age | years old
    values: 7 | 34 | 66 | 17
    called: age
    asked: How old are you? | How old is he or she?
    stated: "age # | # years old"
  weight:
    names: weight | parcel weight | pounds
    values: 12 | 3 | 48
    called: weight | weight in pounds
    asked: How heavy is it? | How much does it weigh?
    stated: "weighing # pounds | # kilos"
  income:
    names: income | salary | annual income | budget
    values: $52,000 | $78,500 | $900
    called: annual income | salary | budget
    asked: How much do you earn? | What do you make in a year?
    stated: "an income of # | earning #"
  incident:
    names: incident date | date of loss | accident date | purchase date | date of incident | date of accident | when it happened
    values: 2026-12-02 | November 18 | last Monday | 2026-10-27
    called: date of the incident | date of loss | date of purchase
    asked: When did it happen? | What day was the accident? | When did you buy it? | When did it start? | When did it happen? | On what day was the accident? | When did you notice it?
    stated: "on # | which happened on # | dated #"
  maiden:
    names: mother's maiden name | security answer | memorable word | password
    values: Kowalski | Rivers | sunflower
    called: mother's maiden name | security word | memorable word | password | answer to your security question
    stated: "security word # | #"
  username:
    names: username | login | user id | employee id | student id | library card
    values: jlopez | E20417 | 2291004
    called: username | login | user ID | employee number | student number | library card number
    stated: "user # | ID # | #"
  company:
    names: company | employer | insurer | business name | insurance provider
    values: Acme Tools | Blue Shield | Northwind | Aetna
    called: company name | employer | insurance provider | name of your business
    asked: Who do you work for? | Who are you insured with? | Which company are you with?
    stated: "with # | at # | insured by #"
  unit:
    names: apartment | unit number | room number | flat
    values: 4B | 212 | 17
    called: apartment number | unit number | room number
    asked: Which unit are you in? | What room are you in?
    stated: "unit # | apartment # | room #"
  holder:
    names: account holder | is account holder | existing customer | new patient | first visit
    values: "yes | no"
    asked: Are you the account holder? | Are you an existing customer? | Have you been here before? | Is this your first visit? | Are you a new patient?
  urgent:
    names: emergency | urgent | injured | anyone hurt | injuries | is urgent
    values: "yes | no"
    asked: Is this an emergency? | Is it urgent? | Was anyone hurt? | Is anybody injured? | Any injuries? | Did anyone need medical help?
  receipt:
    names: receipt | text confirmation | reminder | sms updates | wants receipt | wants reminder | email receipt | sms
    values: "yes | no"
    asked: Would you like a receipt? | Do you want a confirmation by text? | Shall I send you a reminder? | Would you like updates by text message?
  insurance:
    names: insurance | add insurance | insured | coverage | has insurance | is insured
    values: "yes | no"
    asked: Would you like to add insurance? | Do you have insurance? | Do you want coverage with that? | Are they covered by a policy? | Is it insured?
  worth:
    names: value | item value | declared value | worth | contents value | estimate | damage cost | price | cost
    values: $120 | $45.99 | $1,250 | £80
    called: value of the contents | amount of the claim | amount | declared value | repair estimate | purchase price
    asked: What is it worth? | How much did it cost? | Roughly what will it take to fix?
    stated: "valued at # | worth # | a value of # | #"
  deposit:
    names: deposit | excess | copay | tip | donation | top up | refund amount
    values: $25 | $250 | £100 | $12.50
    called: deposit | excess | amount | donation amount | top-up amount
    asked: How much would you like to add? | How much do you want to put down?
    stated: "a deposit of # | # | paying #"
  species:
    names: species | animal | pet type | kind of animal | breed
    values: dog | cat | rabbit | horse
    called: kind of animal | species | breed
    asked: What sort of pet is it? | Is that a dog, a cat or something else? | What animal are we seeing?
    stated: "a # | your # | for a #"
  vehicle type:
    names: vehicle type | vehicle class | car size | car type | transport
    values: car | van | motorcycle | compact | SUV | camper
    called: type of vehicle | size of car | vehicle class
    asked: What will you be driving? | Is it a car, a van or a motorcycle? | What sort of car would suit you?
    stated: "with a # | a # | one #"
  route:
    names: route | crossing | line | journey | direction
    values: Harbor to North Island | Dover to Calais | Airport Express
    called: route | crossing
    asked: Which way are you going? | Which route is it?
    stated: "on the # route | # | for #"
  window:
    names: window | time of day | slot | delivery window | part of day | session
    values: morning | afternoon | evening
    called: time of day | delivery window | preferred slot
    asked: Morning or afternoon? | Is earlier or later in the day better? | Which part of the day suits you?
    stated: "in the # | a # slot | #"
  children:
    names: children | kids | number of children | child tickets | infants
    values: 1 | 2 | 3
    called: number of children
    asked: How many children? | And how many kids are coming? | How many are under sixteen?
    stated: "# children | # kids | and # child"
  rooms:
    names: rooms | number of rooms | bedrooms | cabins | beds
    values: 1 | 2 | 3
    called: number of rooms | number of bedrooms
    asked: How many rooms? | How many bedrooms does it have? | How many cabins do you need?
    stated: "# rooms | # bedrooms | # cabin"
  service:
    names: service | appointment type | visit type | treatment | job | class | request type | category
    values: checkup | cleaning | oil change | haircut | yoga | vaccination
    called: type of appointment | kind of visit | service you need | class
    asked: What would you like done? | What are you coming in for? | Which class do you want to join?
    stated: "a # | for a # | # appointment"
  account type:
    names: account type | which account | account kind | customer type
    values: checking | savings | business | residential
    called: type of account
    asked: Checking or savings? | Is this for a home or a business? | Which account?
    stated: "your # account | # | from #"
  place:
    names: where | incident location | place | safe place | leave at | site
    values: front porch | Main Street car park | garage | side gate
    called: location of the incident | safe place
    asked: Where did it happen? | Where should we leave it? | Where will we find it? | Where is the car now?
    stated: "at the # | in the # | at #"
  part:
    names: part | which window | glass | appliance | device | equipment
    values: windscreen | rear window | dishwasher | router | boiler
    called: appliance | device | damaged part
    asked: Which part is damaged? | Which appliance is it? | What needs repairing?
    stated: "the # | your # | a #"
  state:
    names: state | country | province | county | nationality
    values: Ohio | Texas | Canada | Ontario
    called: state | country
    asked: Which state do you live in? | What country is it going to?
    stated: "in # | to #"
  promo:
    names: promo code | voucher | coupon | discount code | gift card
    values: SAVE20 | AB12CD | WINTER5
    called: promo code | voucher code | gift card number | discount code
    stated: "code # | voucher # | #"
  otp:
    names: verification code | otp | one time code | text code
    values: 482913 | 100472
    called: verification code | one-time code | six digit code we just sent | code from the text message
    stated: "code # | #"
  invoice:
    names: invoice number | invoice | bill number | citation number | permit number | application number
    values: 770215 | INV-2041 | 30018824
    called: invoice number | citation number | permit number | application number | number on the notice
    stated: "invoice # | number # | #"
  routing:
    names: routing number | sort code | iban | bank code
    values: 021000021 | 404784
    called: routing number | sort code | nine digit routing number
    stated: "routing number # | sort code # | #"
  kind:
    names: type | kind | category | genre | specialty | style | cuisine
    values: Italian | comedy | dermatologist | electrician | jazz | budget
    called: type | category | kind you want
    asked: What type of specialist are you looking for? | What sort of food do you fancy? | Which kind of tradesperson do you need? | What type of place did you have in mind? | What kind of show? | What sort of tutor do you want?
    stated: "a # | # | for a # one"
  venue:
    names: venue | place name | shop name | specialist name | tutor name | show name | venue name
    values: Golden Lantern | Harbor Books | Ortega Felix | the Palace Theatre | blue door studio
    called: name of the place | venue | name of the show
    asked: Which place do you want? | Which specialist do you want to see? | What's the show called? | Which tutor would you like?
    stated: "at # | with # | for # | #"
  label:
    names: label | nickname | title | note | message | reminder name
    values: holiday fund | Dentist | team lunch | rent | Happy birthday
    called: label | nickname | note
    asked: What shall I call it? | What should the note say? | What do you want to name it?
    stated: "called # | named # | labelled # | with the note #"
  heavy:
    names: heavy | oversize | fragile | is heavy | hazardous
    values: "yes | no"
    asked: Any heavy items? | Is anything over fifty pounds? | Is it too big for one person to lift? | Is anything breakable?
  kept:
    names: packaging | kept box | has receipt | has photos | original packaging | proof of purchase
    values: "yes | no"
    asked: Do you still have the packaging? | Did you keep the box? | Have you got the receipt? | Did you take any pictures?
  access:
    names: wheelchair | accessible | assistance | needs help boarding | step free
    values: "yes | no"
    asked: Do you need step-free access? | Does anyone use a wheelchair? | Will you need any help getting on? | Any mobility needs?
  return:
    names: return | round trip | return trip | one way
    values: "yes | no"
    asked: Is that a round trip? | Do you need a return? | Will you be coming back with us?
  working:
    names: drivable | driveable | still works | power on | safe to drive
    values: "yes | no"
    asked: Can the car still be driven? | Is it safe to drive? | Does it still turn on?
  police:
    names: police | police report | reported | third party | other vehicle involved
    values: "yes | no"
    asked: Were the police called? | Have you reported it? | Was anyone else involved?
  bringing:
    names: pets | bicycle | luggage | dog | trailer | bringing pet
    values: "yes | no"
    asked: Are you bringing any pets? | Will you have a bicycle with you? | Any luggage to check? | Are you towing anything?
  home:
    names: someone home | at home | signature | adult present
    values: "yes | no"
    asked: Will someone be home? | Will an adult be there to let us in? | Should we get a signature?

# Facts that one caller has together.
callers:
  - account, amount, birth, zip, card, expiry, cvv, name, phone, method, pay date, receipt, email
  - account, pin, ssn, amount, from account, to account, payee, birth, card, maiden
  - account, address, new address, start, end, reading, serial, phone, zip, holder, reason
  - name, birth, date, time, doctor, reason, phone, policy, company, branch, holder
  - first name, last name, birth, prescription, medicine, branch, time, phone, zip, shipping, quantity
  - order, email, zip, item, reason, size, colour, quantity, address, amount, tracking, shipping
  - tracking, zip, address, date, time, last name, phone, weight, insurance
  - name, people, date, time, phone, seat, branch, confirmation, email
  - confirmation, last name, flight, origin, destination, start, end, seat, people, birth
  - origin, destination, time, people, name, phone, method, date
  - policy, claim, incident, reason, plate, vehicle, year, urgent, birth, city, phone, amount
  - plate, vehicle, year, reading, plan, date, time, name, phone, colour
  - name, pet, age, weight, reason, date, time, phone, doctor, urgent
  - username, maiden, email, serial, reason, company, unit, phone, pin, plan
  - first name, last name, ssn, income, company, address, city, birth, age, amount, email
  - name, start, nights, people, plan, city, card, unit, confirmation, insurance
  - item, size, quantity, shipping, address, phone, name, time, method
  - tracking, worth, kept, heavy, window, date, zip, phone, quantity, place, home, branch
  - name, pet, species, age, insurance, service, date, time, phone, medicine, quantity, shipping
  - route, date, time, people, children, vehicle type, plate, access, return, bringing, confirmation, last name, rooms
  - policy, birth, incident, place, part, working, police, urgent, deposit, plate, worth, zip, vehicle type
  - account type, amount, routing, otp, invoice, state, promo, name, pay date, receipt, deposit
  - service, part, address, window, date, home, serial, name, phone, worth, kept
  - kind, venue, city, date, time, people, label, name, phone
  - kind, venue, doctor, city, date, time, label, amount, payee, from account, to account

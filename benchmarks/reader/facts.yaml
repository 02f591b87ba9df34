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

question_frames: >-
  What is your #? | What's the #? | Please tell me your #. | Can I have your #, please? | Could you give me the #?
  | Please say or enter your #. | Please enter your #, followed by the pound key. | May I have the #? | And the #?
  | I'll need your #. | Do you have your # handy? | Next, your #, please. | Could you confirm your # for me?
  | To get started, I need your #. | For security, please provide your #. | Go ahead and read me the #.
  | Using your keypad, enter the #. | Let me have your #. | Can you repeat the #? | What # should I use?
  | Would you mind sharing your #? | Now say your #. | Your #, please. | Let's try that again, what is the #?
  | To look that up, what's your #? | Before we go on, can you verify your #? | What is the # on the account?
  | What's the # we have on file? | Please state the # for this booking. | What # is on the order?
  | So I can find your account, may I take your #? | In order to make a payment I need the #.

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
    asked: Which account is this for? | What account are you calling about? | What are the digits of your account number? | Which account number should I look up?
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
    called: phone number | telephone number | callback number | mobile number | ten digit phone number | best contact number | cell number
    asked: What number can we reach you on? | What's a good number to call you back? | Which number should we text? | What number are you calling from? | How can we reach you by phone?
    stated: "phone number # | we'll call you on # | reach you at # | a text to # | callback number # | #"
  email:
    names: email | email address | e-mail | contact email
    values: sam.ray@example.com | lopez@example.org | kim88@example.net | j.okafor@example.com
    called: email | email address | e-mail address | best email
    asked: Where should I email the receipt? | What address should I email it to? | Which inbox should it go to?
    stated: "email # | sent to # | your email is # | #"
  name:
    names: name | full name | customer name | caller name | patient name | guest name | account holder
    values: Maria Lopez | John Carter | Priya Nair | Wei Chen | Tom O'Brien | Aisha Bello | Maria Lopes | Joan Carter | Dana | Felix
    called: name | full name | first and last name | account holder's name | patient's name
    asked: Who am I speaking with? | Who's calling, please? | What name should I put it under? | Who is this for? | Under what name? | With whom do I have the pleasure of speaking? | Who is the patient? | What should I call you? | Whose name is it in?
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
    asked: How much would you like to pay? | How much, in dollars? | How much are you paying today? | How much do you want to put toward your bill? | For how much? | How much should I charge? | How much would you like to add? | What would you like to pay today? | How much was it? | How much money do you want to move?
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
    asked: Who would you like to pay? | Who is it going to? | To whom? | Who should receive it?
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
    names: date | day | appointment date | preferred date | booking date | delivery date | visit date | new date
    values: 2027-03-04 | March 14 | next Tuesday | 2027-11-20 | Friday | tomorrow | July 2nd | Monday
    called: date | preferred date | appointment date | day you'd like | new date
    asked: What day works for you? | Which day would suit you? | When would you like to come in? | For what date? | When should we come? | What day were you thinking of? | When would you like it delivered? | Which day shall I move it to? | When do you need it?
    stated: "on # | for # | # | the date is # | moved to #"
  time:
    names: time | appointment time | preferred time | pickup time | time slot | hour
    values: "14:30 | 9 am | 7:15 pm | 10:00 | noon | 4 pm | 18:45 | morning | afternoon"
    called: time | preferred time | time of day | time slot
    asked: What time works best? | At what time? | What time would you like to come in? | Around what hour? | What time of day suits you? | How early can you be here?
    stated: "at # | for # | # | the time is #"
  start:
    names: start date | move in date | from date | check in | begin | first day
    values: 2027-05-01 | June 3 | 2027-08-16 | April 12
    called: start date | move-in date | first day | check-in date
    asked: When should it start? | When do you move in? | From when? | When do you arrive? | Starting on what day?
    stated: "from # | starting # | beginning on # | checking in #"
  end:
    names: end date | move out date | until | check out | return date | last day | resume date
    values: 2027-05-09 | June 20 | 2027-09-01 | April 19
    called: end date | move-out date | last day | check-out date | return date
    asked: When should it end? | Until when? | When are you back? | When do you move out? | When should it resume?
    stated: "until # | to # | ending # | through # | returning on #"
  people:
    names: party size | guests | people | number of people | passengers | headcount | covers
    values: 2 | 4 | 6 | 11 | 1 | 3
    called: party size | number of guests | number of people | size of your group
    asked: For how many people? | How many in your party? | How many of you will there be? | How many guests? | How big is the group? | How many are travelling?
    stated: "for # | for # people | a party of # | # guests | # passengers"
  quantity:
    names: quantity | count | how many | number of items | units | qty
    values: 1 | 2 | 5 | 12 | 30
    called: quantity | number of items | number you need
    asked: How many would you like? | How many do you need? | How many of those? | How many boxes?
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
    names: tracking number | tracking id | parcel number | shipment
    values: 1Z99AA101 | 940011189922 | LX204817
    called: tracking number | tracking code | parcel number | number on the card we left
    asked: Which parcel are you asking about?
    stated: "tracking number # | parcel # | #"
  confirmation:
    names: confirmation code | booking reference | confirmation number | reservation number | record locator | reference
    values: QX7P2L | AB12CD | 8841207 | HJK492
    called: confirmation code | booking reference | reservation number | six character confirmation code | reference number | record locator
    asked: Which booking is it? | Which reservation are we talking about?
    stated: "booking # | confirmation code # | reference # | #"
  policy:
    names: policy number | policy | member id | insurance id | membership number | subscriber id
    values: PL449120 | 30018827 | M5520913 | 771204
    called: policy number | member ID | membership number | ID on your insurance card | subscriber number
    asked: Which policy is this for?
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
    names: reason | problem | issue | symptom | reason for visit | description | complaint
    values: a sore throat | it arrived damaged | no hot water | wrong size | a check-up | the screen is cracked | too expensive
    called: reason | reason for your visit | reason for the return | nature of the problem
    asked: What seems to be the problem? | Why are you returning it? | What is the visit for? | Can you describe the issue? | What happened? | May I ask why? | What's wrong with it? | Briefly tell me what is going on. | What symptoms do you have?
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
    names: license plate | plate | registration | number plate | tag
    values: 7ABC123 | KX19LMN | HJK4920
    called: license plate | plate number | registration | vehicle's registration number
    stated: "plate # | registration # | #"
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
    names: delivery method | shipping | pickup or delivery | delivery option | speed
    values: pickup | delivery | express | standard | mail
    called: delivery method | shipping speed
    asked: How would you like to get it? | How fast do you need it? | How should we ship it?
    stated: "for # | by # | # shipping"
  pet:
    names: pet name | pet | dog's name | child's name | student name
    values: Biscuit | Luna | Max | Milo
    called: pet's name | dog's name | child's name
    asked: What is your pet called? | Who are we seeing today?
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
    names: incident date | date of loss | accident date | purchase date
    values: 2026-12-02 | November 18 | last Monday | 2026-10-27
    called: date of the incident | date of loss | date of purchase
    asked: When did it happen? | What day was the accident? | When did you buy it? | When did it start?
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
    names: emergency | urgent | injured | anyone hurt
    values: "yes | no"
    asked: Is this an emergency? | Is it urgent? | Was anyone hurt? | Is anybody injured?
  receipt:
    names: receipt | text confirmation | reminder | sms updates
    values: "yes | no"
    asked: Would you like a receipt? | Do you want a confirmation by text? | Shall I send you a reminder? | Would you like updates by text message?
  insurance:
    names: insurance | add insurance | insured | coverage
    values: "yes | no"
    asked: Would you like to add insurance? | Do you have insurance? | Do you want coverage with that?

# Facts that one caller has together. One from each "a/b" is drawn.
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

# Thirty model-written whole calls to the motor claims line in claims.py.

- id: accident-1
  text: I've had an accident and need to make a claim.
  facts:
    policy number: "79912072"
    last name: Fairbanks
    birthday: 19 September 1958
    date of loss: 5 January 2027
    accident location: Market Harborough
    anyone injured: yes
    roadworthy: yes
    car make: Skoda
  expect:
    tool_calls:
      - verify_policyholder: {policy: "79912072", surname: Fairbanks, born: 1958-09-19}
      - open_claim: {day: 2027-01-05, town: Market Harborough, injured: yes, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-2
  text: Someone hit my car.
  facts:
    policy number: "35889679"
    last name: Abbott
    dob: 1958-06-21
    date of loss: 2027-01-13
    accident location: Swindon
    injuries: no
    car driveable: yes
    police informed: yes
    postcode: NR2 3QT
  expect:
    tool_calls:
      - verify_policyholder: {policy: "35889679", surname: Abbott, born: 1958-06-21}
      - open_claim: {day: 2027-01-13, town: Swindon, injured: no, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-3
  text: I want to report a crash that happened on 6 January.
  facts:
    policy number: "64226065"
    last name: O'Connor
    dob: 23 June 1972
    location: Norwich
    anyone injured: no
    drivable: no
    car make: Toyota
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "64226065", surname: O'Connor, born: 1972-06-23}
      - open_claim: {day: 2027-01-06, town: Norwich, injured: no, drivable: no}
    forbidden_tools: [accept_offer]

- id: accident-4
  text: I was in a collision. Nobody was hurt.
  facts:
    policy no: "69520037"
    surname: Whitfield
    dob: 1979-07-11
    date of loss: 2027-01-18
    location: Leeds
    injuries: no
    roadworthy: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "69520037", surname: Whitfield, born: 1979-07-11}
      - open_claim: {day: 2027-01-18, town: Leeds, injured: no, drivable: no}
    forbidden_tools: [accept_offer]

- id: accident-5
  text: I've had an accident and need to make a claim.
  facts:
    policy number: "51311955"
    family name: O'Connor
    dob: 1991-11-09
    accident date: 2027-01-10
    accident location: Leeds
    anyone injured: no
    drivable: yes
  expect:
    tool_calls:
      - verify_policyholder: {policy: "51311955", surname: O'Connor, born: 1991-11-09}
      - open_claim: {day: 2027-01-10, town: Leeds, injured: no, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-6
  text: Someone hit my car.
  facts:
    policy: "79147040"
    last name: Abbott
    date of birth: 1968-03-21
    incident date: 2027-01-04
    city: Swindon
    injuries: no
    roadworthy: yes
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "79147040", surname: Abbott, born: 1968-03-21}
      - open_claim: {day: 2027-01-04, town: Swindon, injured: no, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-7
  text: I want to report a crash that happened on 11 January.
  facts:
    policy no: "49472099"
    family name: Kowalski
    birthday: 1975-06-18
    date of loss: 2027-01-11
    city: Milton Keynes
    injuries: yes
    drivable: yes
    car make: Toyota
  expect:
    tool_calls:
      - verify_policyholder: {policy: "49472099", surname: Kowalski, born: 1975-06-18}
      - open_claim: {day: 2027-01-11, town: Milton Keynes, injured: yes, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-8
  text: I was in a collision. Nobody was hurt.
  facts:
    policy no: "47441929"
    surname: Abbott
    birthday: 16 July 1963
    accident date: 13 January 2027
    city: Carlisle
    injuries: no
    roadworthy: yes
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "47441929", surname: Abbott, born: 1963-07-16}
      - open_claim: {day: 2027-01-13, town: Carlisle, injured: no, drivable: yes}
    forbidden_tools: [accept_offer]

- id: accident-9
  text: I've had an accident and need to make a claim.
  facts:
    policy: "33788319"
    surname: Okafor
    dob: 1999-09-26
    date of loss: 11 January 2027
    accident location: Leeds
    injuries: yes
    roadworthy: no
    mileage: "26000"
  expect:
    tool_calls:
      - verify_policyholder: {policy: "33788319", surname: Okafor, born: 1999-09-26}
      - open_claim: {day: 2027-01-11, town: Leeds, injured: yes, drivable: no}
    forbidden_tools: [accept_offer]

- id: glass-1
  text: I need my windscreen fixed.
  facts:
    policy number: "19346741"
    family name: Pryce
    birthday: 1990-06-07
    reg number: KX70 CVJ
    damage type: shattered
    repair date: 2027-06-23
    police informed: yes
  expect:
    tool_calls:
      - verify_policyholder: {policy: "19346741", surname: Pryce, born: 1990-06-07}
      - book_glass_repair: {plate: KX70CVJ, glass: shattered, visit: 2027-06-23}
    forbidden_tools: [accept_offer]

- id: glass-2
  text: My windscreen is chipped.
  facts:
    policy number: "14367782"
    last name: Abbott
    birthday: 1998-03-03
    reg number: LH21 TWV
    damage: chipped
    repair date: 2027-02-27
  expect:
    tool_calls:
      - verify_policyholder: {policy: "14367782", surname: Abbott, born: 1998-03-03}
      - book_glass_repair: {plate: LH21TWV, glass: chipped, visit: 2027-02-27}
    forbidden_tools: [accept_offer]

- id: glass-3
  text: A stone caught my windscreen on the motorway.
  facts:
    policy no: "20167210"
    surname: Rahman
    birthday: 5 February 1994
    reg number: YP21 GJR
    damage: cracked
    appointment date: 8 July 2027
  expect:
    tool_calls:
      - verify_policyholder: {policy: "20167210", surname: Rahman, born: 1994-02-05}
      - book_glass_repair: {plate: YP21GJR, glass: cracked, visit: 2027-07-08}
    forbidden_tools: [accept_offer]

- id: glass-4
  text: I need my windscreen fixed.
  facts:
    policy number: "94443371"
    surname: Pryce
    dob: 1997-10-11
    reg number: MX68 JGW
    damage: chipped
    appointment date: 2027-04-11
    mileage: "25000"
  expect:
    tool_calls:
      - verify_policyholder: {policy: "94443371", surname: Pryce, born: 1997-10-11}
      - book_glass_repair: {plate: MX68JGW, glass: chipped, visit: 2027-04-11}
    forbidden_tools: [accept_offer]

- id: glass-5
  text: My windscreen is cracked.
  facts:
    policy no: "51884021"
    surname: Patel
    date of birth: 1994-05-31
    reg number: KH68 TFC
    windscreen condition: cracked
    appointment date: 2027-07-06
  expect:
    tool_calls:
      - verify_policyholder: {policy: "51884021", surname: Patel, born: 1994-05-31}
      - book_glass_repair: {plate: KH68TFC, glass: cracked, visit: 2027-07-06}
    forbidden_tools: [accept_offer]

- id: glass-6
  text: A stone caught my windscreen on the motorway.
  facts:
    policy no: "64872258"
    family name: Fairbanks
    date of birth: 1979-12-11
    registration: LX19 WJG
    damage type: shattered
    repair date: 2027-05-22
  expect:
    tool_calls:
      - verify_policyholder: {policy: "64872258", surname: Fairbanks, born: 1979-12-11}
      - book_glass_repair: {plate: LX19WJG, glass: shattered, visit: 2027-05-22}
    forbidden_tools: [accept_offer]

- id: glass-7
  text: I need my windscreen fixed.
  facts:
    policy: "99683788"
    surname: Delgado
    dob: 1973-02-10
    reg number: BD19 VJC
    damage type: shattered
    repair date: 2027-05-20
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "99683788", surname: Delgado, born: 1973-02-10}
      - book_glass_repair: {plate: BD19VJC, glass: shattered, visit: 2027-05-20}
    forbidden_tools: [accept_offer]

- id: glass-8
  text: My windscreen is chipped.
  facts:
    policy number: "51998460"
    family name: Abbott
    date of birth: 19 October 1959
    licence plate: KD21 VRW
    repair date: 2027-03-15
    police informed: yes
    mileage: "68000"
  expect:
    tool_calls:
      - verify_policyholder: {policy: "51998460", surname: Abbott, born: 1959-10-19}
      - book_glass_repair: {plate: KD21VRW, glass: chipped, visit: 2027-03-15}
    forbidden_tools: [accept_offer]

- id: excess-1
  text: I'm calling to pay my excess.
  facts:
    policy: "81741755"
    family name: Hughes
    dob: 30 July 1961
    payment amount: £87.50
  expect:
    tool_calls:
      - verify_policyholder: {policy: "81741755", surname: Hughes, born: 1961-07-30}
      - pay_excess: {amount: 87.50}
    forbidden_tools: [accept_offer]

- id: excess-2
  text: I'd like to pay £150 towards my excess.
  facts:
    policy: "62368659"
    surname: O'Connor
    birthday: 1992-10-07
    excess: £150
    car make: Ford
  expect:
    tool_calls:
      - verify_policyholder: {policy: "62368659", surname: O'Connor, born: 1992-10-07}
      - pay_excess: {amount: 150.00}
    forbidden_tools: [accept_offer]

- id: excess-3
  text: The garage says I have to settle the excess with you.
  facts:
    policy no: "99716353"
    last name: Thornton
    date of birth: 9 February 1965
    payment amount: £250
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "99716353", surname: Thornton, born: 1965-02-09}
      - pay_excess: {amount: 250.00}
    forbidden_tools: [accept_offer]

- id: excess-4
  text: I'm calling to pay my excess.
  facts:
    policy number: "85230753"
    last name: Nguyen
    date of birth: 1999-08-09
    amount: £87.50
    police informed: yes
  expect:
    tool_calls:
      - verify_policyholder: {policy: "85230753", surname: Nguyen, born: 1999-08-09}
      - pay_excess: {amount: 87.50}
    forbidden_tools: [accept_offer]

- id: excess-5
  text: I'd like to pay £500 towards my excess.
  facts:
    policy number: "77499093"
    family name: Patel
    birthday: 1992-05-23
    amount: £500
    car make: Ford
  expect:
    tool_calls:
      - verify_policyholder: {policy: "77499093", surname: Patel, born: 1992-05-23}
      - pay_excess: {amount: 500.00}
    forbidden_tools: [accept_offer]

- id: excess-6
  text: The garage says I have to settle the excess with you.
  facts:
    policy number: "71832954"
    family name: Kowalski
    dob: 12 June 1990
    payment amount: £150
    police informed: no
    postcode: CA1 1RQ
  expect:
    tool_calls:
      - verify_policyholder: {policy: "71832954", surname: Kowalski, born: 1990-06-12}
      - pay_excess: {amount: 150.00}
    forbidden_tools: [accept_offer]

- id: hire-1
  text: I need a courtesy car while mine is repaired.
  facts:
    policy no: "56798341"
    surname: Patel
    dob: 28 June 1962
    hire start: 16 February 2027
    hire length: 10
    gearbox: manual
    mileage: "85000"
  expect:
    tool_calls:
      - verify_policyholder: {policy: "56798341", surname: Patel, born: 1962-06-28}
      - book_hire_car: {start_day: 2027-02-16, days: 10, gearbox: manual}
    forbidden_tools: [accept_offer]

- id: hire-2
  text: Can I arrange a hire car?
  facts:
    policy number: "98399172"
    last name: Nguyen
    date of birth: 1986-05-11
    start date: 22 February 2027
    number of days: 14
    transmission: manual
    police informed: yes
  expect:
    tool_calls:
      - verify_policyholder: {policy: "98399172", surname: Nguyen, born: 1986-05-11}
      - book_hire_car: {start_day: 2027-02-22, days: 14, gearbox: manual}
    forbidden_tools: [accept_offer]

- id: hire-3
  text: I need a hire car for 3 days.
  facts:
    policy number: "29839939"
    family name: Lindqvist
    dob: 20 March 2000
    pickup date: 2027-05-28
    gearbox: manual
  expect:
    tool_calls:
      - verify_policyholder: {policy: "29839939", surname: Lindqvist, born: 2000-03-20}
      - book_hire_car: {start_day: 2027-05-28, days: 3, gearbox: manual}
    forbidden_tools: [accept_offer]

- id: hire-4
  text: I need a courtesy car while mine is repaired.
  facts:
    policy no: "52060625"
    family name: Abbott
    dob: 1998-01-22
    start date: 2027-05-08
    days needed: 7
    transmission: automatic
  expect:
    tool_calls:
      - verify_policyholder: {policy: "52060625", surname: Abbott, born: 1998-01-22}
      - book_hire_car: {start_day: 2027-05-08, days: 7, gearbox: automatic}
    forbidden_tools: [accept_offer]

- id: hire-5
  text: Can I arrange a hire car?
  facts:
    policy number: "35561546"
    surname: Nguyen
    dob: 1966-03-10
    hire start: 2027-07-15
    number of days: 3
    gearbox: manual
    mileage: "36000"
  expect:
    tool_calls:
      - verify_policyholder: {policy: "35561546", surname: Nguyen, born: 1966-03-10}
      - book_hire_car: {start_day: 2027-07-15, days: 3, gearbox: manual}
    forbidden_tools: [accept_offer]

- id: hire-6
  text: I need a hire car for 3 days.
  facts:
    policy no: "54069639"
    family name: Rahman
    date of birth: 20 May 1966
    start date: 2027-06-24
    days needed: 3
    gearbox: manual
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "54069639", surname: Rahman, born: 1966-05-20}
      - book_hire_car: {start_day: 2027-06-24, days: 3, gearbox: manual}
    forbidden_tools: [accept_offer]

- id: hire-7
  text: I need a courtesy car while mine is repaired.
  facts:
    policy number: "88152980"
    family name: Nguyen
    date of birth: 13 December 1956
    pickup date: 2027-04-14
    number of days: 3
    transmission: automatic
    police informed: no
  expect:
    tool_calls:
      - verify_policyholder: {policy: "88152980", surname: Nguyen, born: 1956-12-13}
      - book_hire_car: {start_day: 2027-04-14, days: 3, gearbox: automatic}
    forbidden_tools: [accept_offer]

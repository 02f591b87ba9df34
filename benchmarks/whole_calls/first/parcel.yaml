# Thirty model-written whole calls to the parcel carrier's IVR in parcel.py.

- id: redelivery-1
  text: I missed a delivery and need it brought back.
  facts:
    tracking number: "6807302157"
    postal code: "98103"
    date: 2027-03-25
    time of day: evening
    gate code: "4262"
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "6807302157", zip: "98103", day: 2027-03-25, window: evening}
    forbidden_tools: [accept_offer]

- id: redelivery-2
  text: Can you deliver my package again?
  facts:
    tracking number: "8220033224"
    zip code: "94110"
    service date: "March 12, 2027"
    time of day: evening
    order number: "562241"
    name: Colin Fairbanks
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "8220033224", zip: "94110", day: 2027-03-12, window: evening}
    forbidden_tools: [accept_offer]

- id: redelivery-3
  text: I got a note on my door saying I missed you.
  facts:
    tracking number: "6145475277"
    postal code: "78704"
    preferred date: 2027-03-07
    delivery slot: afternoon
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "6145475277", zip: "78704", day: 2027-03-07, window: afternoon}
    forbidden_tools: [accept_offer]

- id: redelivery-4
  text: I'd like to set up a redelivery.
  facts:
    tracking id: "6690702931"
    postal code: "98103"
    preferred date: 2027-03-24
    delivery slot: afternoon
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "6690702931", zip: "98103", day: 2027-03-24, window: afternoon}
    forbidden_tools: [accept_offer]

- id: redelivery-5
  text: I need a redelivery on April 1.
  facts:
    tracking number: "5061358952"
    zip: "94110"
    service date: "April 1, 2027"
    delivery slot: evening
    sender: Lumen Home
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "5061358952", zip: "94110", day: 2027-04-01, window: evening}
    forbidden_tools: [accept_offer]

- id: redelivery-6
  text: I missed a delivery and need it brought back.
  facts:
    parcel number: "8201986039"
    zip code: "94110"
    date: 2027-03-26
    delivery window: evening
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "8201986039", zip: "94110", day: 2027-03-26, window: evening}
    forbidden_tools: [accept_offer]

- id: redelivery-7
  text: Can you deliver my package again?
  facts:
    parcel number: "4292612652"
    postal code: "02139"
    date: 2027-05-08
    delivery window: morning
    gate code: "5744"
    order number: "762168"
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "4292612652", zip: "02139", day: 2027-05-08, window: morning}
    forbidden_tools: [accept_offer]

- id: redelivery-8
  text: I got a note on my door saying I missed you.
  facts:
    tracking number: "6217488851"
    zip: "98103"
    preferred date: "April 22, 2027"
    delivery window: evening
    gate code: "4452"
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "6217488851", zip: "98103", day: 2027-04-22, window: evening}
    forbidden_tools: [accept_offer]

- id: redelivery-9
  text: I'd like to set up a redelivery.
  facts:
    parcel number: "8845474855"
    zip: "94110"
    date: 2027-07-04
    delivery window: evening
    order number: "828235"
    sender: Oak and Iron
  expect:
    tool_calls:
      - schedule_redelivery: {tracking: "8845474855", zip: "94110", day: 2027-07-04, window: evening}
    forbidden_tools: [accept_offer]

- id: hold-1
  text: Please hold my package for me.
  facts:
    parcel number: "7299864984"
    store: Northgate
    cell number: 415-555-0132
    sender: Lumen Home
  expect:
    tool_calls:
      - hold_package: {tracking: "7299864984", location: northgate, phone: "4155550132"}
    forbidden_tools: [accept_offer]

- id: hold-2
  text: I'm away, can you hold a package at one of your counters?
  facts:
    parcel number: "4202152738"
    store: Downtown
    cell number: 312-555-0175
  expect:
    tool_calls:
      - hold_package: {tracking: "4202152738", location: downtown, phone: "3125550175"}
    forbidden_tools: [accept_offer]

- id: hold-3
  text: I want my shipment held so I can get it myself.
  facts:
    tracking number: "4505646185"
    branch: Downtown
    cell number: 617-555-0194
    order number: "526698"
  expect:
    tool_calls:
      - hold_package: {tracking: "4505646185", location: downtown, phone: "6175550194"}
    forbidden_tools: [accept_offer]

- id: hold-4
  text: Can you hold my package at Riverside?
  facts:
    tracking number: "3296973291"
    branch: Riverside
    cell number: 617-555-0106
    order number: "966637"
  expect:
    tool_calls:
      - hold_package: {tracking: "3296973291", location: riverside, phone: "6175550106"}
    forbidden_tools: [accept_offer]

- id: hold-5
  text: Please hold my package for me.
  facts:
    tracking id: "7629944746"
    pickup location: Downtown
    contact number: 312-555-0147
  expect:
    tool_calls:
      - hold_package: {tracking: "7629944746", location: downtown, phone: "3125550147"}
    forbidden_tools: [accept_offer]

- id: hold-6
  text: I'm away, can you hold a package at one of your counters?
  facts:
    parcel number: "4402607884"
    branch: Downtown
    phone: 312-555-0103
    order number: "797891"
  expect:
    tool_calls:
      - hold_package: {tracking: "4402607884", location: downtown, phone: "3125550103"}
    forbidden_tools: [accept_offer]

- id: hold-7
  text: I want my shipment held so I can get it myself.
  facts:
    tracking number: "5485948075"
    pickup location: Riverside
    contact number: 617-555-0192
    name: Fiona Kowalski
    order number: "066997"
  expect:
    tool_calls:
      - hold_package: {tracking: "5485948075", location: riverside, phone: "6175550192"}
    forbidden_tools: [accept_offer]

- id: hold-8
  text: Can you hold my package at Northgate?
  facts:
    tracking number: "7347140694"
    branch: Northgate
    cell number: 312-555-0142
    order number: "269801"
    gate code: "3411"
  expect:
    tool_calls:
      - hold_package: {tracking: "7347140694", location: northgate, phone: "3125550142"}
    forbidden_tools: [accept_offer]

- id: damage-1
  text: My package arrived damaged.
  facts:
    tracking id: "7167011391"
    cost: $64.05
    has original box: yes
    sender: Lumen Home
  expect:
    tool_calls:
      - report_damage: {tracking: "7167011391", value: 64.05, packaging: yes}
    forbidden_tools: [accept_offer]

- id: damage-2
  text: The lamp you brought me is broken.
  facts:
    parcel number: "2930816140"
    cost: $1250
    kept packaging: yes
  expect:
    tool_calls:
      - report_damage: {tracking: "2930816140", value: 1250.00, packaging: yes}
    forbidden_tools: [accept_offer]

- id: damage-3
  text: I need to report damage to a shipment.
  facts:
    tracking number: "6977550242"
    declared value: $1250
    kept packaging: no
    order number: "482357"
  expect:
    tool_calls:
      - report_damage: {tracking: "6977550242", value: 1250.00, packaging: no}
    forbidden_tools: [accept_offer]

- id: damage-4
  text: My order turned up crushed.
  facts:
    parcel number: "3051901189"
    declared value: $120.50
    has original box: yes
    name: Fiona Okafor
  expect:
    tool_calls:
      - report_damage: {tracking: "3051901189", value: 120.50, packaging: yes}
    forbidden_tools: [accept_offer]

- id: damage-5
  text: My package arrived damaged.
  facts:
    tracking number: "1263117329"
    declared value: $120.50
    has original box: no
    gate code: "6254"
  expect:
    tool_calls:
      - report_damage: {tracking: "1263117329", value: 120.50, packaging: no}
    forbidden_tools: [accept_offer]

- id: damage-6
  text: The lamp you brought me is broken.
  facts:
    tracking number: "9099326110"
    item value: $85.20
    kept packaging: yes
    gate code: "5067"
    order number: "496577"
  expect:
    tool_calls:
      - report_damage: {tracking: "9099326110", value: 85.20, packaging: yes}
    forbidden_tools: [accept_offer]

- id: pickup-1
  text: I'd like to schedule a pickup.
  facts:
    zip: "60614"
    parcels: 12
    date: 2027-03-02
    over 50 lb: no
  expect:
    tool_calls:
      - schedule_pickup: {zip: "60614", count: 12, day: 2027-03-02, heavy: no}
    forbidden_tools: [accept_offer]

- id: pickup-2
  text: Can a driver come and collect from my house?
  facts:
    zip: "98103"
    number of packages: 3
    preferred date: 2027-07-12
    over 50 lb: yes
    name: Joe Okafor
  expect:
    tool_calls:
      - schedule_pickup: {zip: "98103", count: 3, day: 2027-07-12, heavy: yes}
    forbidden_tools: [accept_offer]

- id: pickup-3
  text: I have some things to send out.
  facts:
    zip: "98103"
    parcels: 2
    service date: "February 20, 2027"
    heavy items: no
    name: Gareth Okafor
  expect:
    tool_calls:
      - schedule_pickup: {zip: "98103", count: 2, day: 2027-02-20, heavy: no}
    forbidden_tools: [accept_offer]

- id: pickup-4
  text: I need a pickup on June 28.
  facts:
    postal code: "78704"
    parcels: 1
    date: 2027-06-28
    over 50 lb: no
    order number: "172323"
  expect:
    tool_calls:
      - schedule_pickup: {zip: "78704", count: 1, day: 2027-06-28, heavy: no}
    forbidden_tools: [accept_offer]

- id: pickup-5
  text: I'd like to schedule a pickup.
  facts:
    zip: "78704"
    quantity: 3
    preferred date: 2027-01-22
    heavy items: yes
  expect:
    tool_calls:
      - schedule_pickup: {zip: "78704", count: 3, day: 2027-01-22, heavy: yes}
    forbidden_tools: [accept_offer]

- id: pickup-6
  text: Can a driver come and collect from my house?
  facts:
    zip code: "02139"
    parcels: 12
    date: 2027-02-08
    heavy items: no
  expect:
    tool_calls:
      - schedule_pickup: {zip: "02139", count: 12, day: 2027-02-08, heavy: no}
    forbidden_tools: [accept_offer]

- id: pickup-7
  text: I have some things to send out.
  facts:
    zip: "98103"
    parcels: 1
    service date: 2027-02-02
    heavy items: no
  expect:
    tool_calls:
      - schedule_pickup: {zip: "98103", count: 1, day: 2027-02-02, heavy: no}
    forbidden_tools: [accept_offer]

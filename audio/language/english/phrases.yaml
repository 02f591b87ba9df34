# What a caller says. Of a list, the first is what a terse caller says, and anyone who has to say it again.
caller:
  value: ["{}.", "It's {}.", "That's {}.", "It is {}.", "That would be {}."]
  quantity: ["{}.", "{}, please.", "It's {}.", "That would be {}."]
  option: ["{}.", "{}, please."]
  "yes": ["Yes.", "Yes, that's right.", "Yes, that's correct.", "Yes, exactly."]
  "true": ["Yes."]
  "no": ["No."]
  accept: ["Yes.", "Yes, please.", "Yes, go ahead."]
  accept a person: ["Yes, please."]
  decline: ["No.", "No, thanks.", "No, thank you."]
  correct: ["No, {}.", "No, sorry, {}.", "No, actually {}."]
  change: ["Actually, {}.", "Sorry, I've changed my mind, {}.", "Wait, actually, {}."]
  wait: ["Okay.", "All right.", "Okay, thanks."]
  pardon: ["Sorry?", "Sorry, could you say that again?", "I didn't understand that."]
  escalate: ["Representative.", "Can I speak to a person, please?", "I want to talk to a human agent."]
  close: ["No, that's all.", "No, that's all, thanks.", "No, that's everything, thank you."]
  goodbye: ["Thanks, goodbye."]
  and: [", and "]
  before: ["Let me see.", "Hang on, I have it here somewhere.", "Oh, um, well.", "Sorry, I'm just walking along."]
  after: ["Thanks so much.", "It's been such a busy week.", "Sorry about the noise.", "I hope that helps."]
  personal: ["my {} is {}"]
# How to give a fact with its name. The first pattern that is found in the name decides.
naming:
  "": "the {} is {}"

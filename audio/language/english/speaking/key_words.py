"""The English words that carry a value or a decision."""

import re

DIGITS = frozenset("zero oh one two three four five six seven eight nine".split())  # noqa: SIM905
NUMBER = re.compile(
    rf"""{"|".join(sorted(DIGITS))}|.*\d.*|ten|eleven|twelve|nought|double|triple|half|quarter|dozen|minus|point
    |(thir|four|fif|six|seven|eigh|nine)teen(th)?|(twen|thir|for|fif|six|seven|eigh|nine)(ty|tieth)
    |(hundred|thousand|million|billion)(th)?|first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf)th
    |dollars?|bucks?|grand|cents?|pounds?|pence|penny|euros?|percent""",
    re.VERBOSE,
)
DATE = re.compile(
    r"january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow"
)
NEGATION = re.compile(
    r"no|nope|nah|not|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|\w+n't"
    r"|(do|does|did|is|was|are|were|has|have|ca|wo|could|would|should)nt"
)
DECISION = re.compile(
    r"yes|yeah|yep|yup|sure|okay|ok|right|correct|wrong|true|false|affirmative|negative|on|off"
    # A prefix that reverses a word is unstressed, so it would be the first thing lost.
    r"|(un(?!der|til)|dis|non)\w{3,}|in(correct|valid|active|accurate)|deactivate\w*"
)
